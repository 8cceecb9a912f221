; The addresses of CP/M 2.2.

WBOOT    equ    0000h   ; Jump here to end the program
IOBYTE   equ    0003h   ; The assignment of devices
BDOS     equ    0005h   ; Call here with a function's number in C
MEMTOP   equ    0006h   ; A word: the first address above the program's memory
FCB      equ    005Ch   ; The default file control block
CMDTAIL  equ    0080h   ; The command's arguments, after their length

; BDOS functions, for register C
CONIN    equ    1       ; Waits for a character, shows it and gives it in A
CONOUT   equ    2       ; Prints E
DIRECT   equ    6       ; Prints E or, if that is 0FFh, gives a character or 0 in A
PRINTS   equ    9       ; Prints the text at DE, up to a dollar sign
READLN   equ    10      ; Reads a line into the buffer at DE: size, length, text
CONSTAT  equ    11      ; Gives 0 in A if no character is waiting
VERSION  equ    12      ; Gives the version in HL
