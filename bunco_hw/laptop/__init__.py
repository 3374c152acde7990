"""What `bunco-hw party` does besides running the night: its window, its port and the browser."""
