"""Sets the Pi up from its SD card's boot partition, as root, before the daemon starts."""
