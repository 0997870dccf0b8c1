Output sort.gif
Require sort

Set FontSize 16
Set Width 600
Set Height 300

Hide
Type "list() { printf 'pear\napple\nfig\n'; }; clear" Enter
Show

Type "list | sort" Sleep 200ms Enter
Wait+Screen /pear/
Screenshot sorted.png
Sleep 500ms
