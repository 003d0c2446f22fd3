"""The shell commands, and the only place where the layers are wired together."""
