"""An offline voice moderator for two word games. The command line is the public interface."""
