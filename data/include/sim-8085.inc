; The addresses of the simulation machine with an 8085.

ELEMENT  equ    0FE00h  ; The bytes of the selected element

; Ports
CONSOLE  equ    00h     ; Console data; a read waits for input
STATUS   equ    01h     ; Console status: bit 0, a byte is waiting; bit 1, input has ended
FINISH   equ    02h     ; A write finishes the run with that status
PARTNO   equ    03h     ; The selected partition's number, or 0
INDEX    equ    04h     ; The selected element's index, high byte
INDEXLO  equ    05h     ; The selected element's index, low byte
TIMER    equ    06h     ; The timer's period, high byte; a read acknowledges its interrupt
TIMERLO  equ    07h     ; The timer's period, low byte
