"""Windows CPython under Wine. `make windows` runs it, and `make test` does not."""
