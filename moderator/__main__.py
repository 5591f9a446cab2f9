from moderator.cli.main import main

main()
