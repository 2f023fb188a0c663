# Turns the events of `go test -json` back into the text that they carry.
/^{/!b
/"Output":"/!d
s/.*"Output":"//
s/"\(,"[A-Za-z]*":"[a-z-]*"\)*}$//
s/\\n$//
s/\\t/	/g
s/\\u003c/</g
s/\\u003e/>/g
s/\\u0026/\&/g
s/\\\(["\\]\)/\1/g
