; The addresses of the simulation machine with a 6809.

ELEMENT  equ    $FE00   ; The bytes of the selected element
CONSOLE  equ    $FF00   ; Console data; a read waits for input
STATUS   equ    $FF01   ; Console status: bit 0, a byte is waiting; bit 1, input has ended
FINISH   equ    $FF02   ; A write finishes the run with that status
PARTNO   equ    $FF03   ; The selected partition's number, or 0
INDEX    equ    $FF04   ; The selected element's index, high byte
INDEXLO  equ    $FF05   ; The selected element's index, low byte
TIMER    equ    $FF06   ; The timer's period, high byte; a read acknowledges its interrupt
TIMERLO  equ    $FF07   ; The timer's period, low byte
