"""The host, room and seat pages, and the printable kit."""
