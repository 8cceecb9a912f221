; The addresses of Grant Searle's 6809 board.

ACIACS   equ    $A000   ; 6850 control when written, status when read
ACIADATA equ    $A001   ; 6850 data

; The 6850's status bits
RDRF     equ    1       ; A byte has been received
TDRE     equ    2       ; There is room for a byte to send
