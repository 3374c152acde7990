"""The panel that is the tables' phones. The web process only passes their messages along.

Start at panel.py. phone.py is the record of each phone, and visit.py of each open page. messages.py
is what the two ends send, and screen.py puts a table's view into words.
"""
