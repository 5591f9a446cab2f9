"""Text to sound: Piper where a voice is installed, and otherwise the system's voices."""
