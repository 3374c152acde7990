#!/bin/sh
# Answers any HTTP request, on standard input, with a redirect to the pages.
# The request is read to its blank line first. Closing with some of it unread would send the phone
# a TCP reset in place of the answer.
sed -n '/^\r\{0,1\}$/q'
printf '%s\r\n' 'HTTP/1.1 302 Found' 'Location: http://10.42.0.1:8080/players' \
    'Cache-Control: no-store' 'Content-Length: 0' 'Connection: close' ''
