"""What each seat may see, built by allow-list."""
