"""Where nights are stored. docs/reference/journal.md describes the format and its promises.

| For | Start at |
|---|---|
| Writing | writer.py, over store.py |
| Reading | archive.py, over copies.py |
| One SQLite file | database.py |
| A night with a gap in both copies | mending.py |
"""
