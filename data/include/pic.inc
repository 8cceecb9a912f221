; The r macro, for making 8085 code position-independent by hand. Put it before any three-byte
; instruction whose operand depends on the origin, with a comma after the mnemonic:
;
;       r       jnz,loop
;       r       lxi,h,buffer+2
;
; Build with --pic, which supplies the runtime. If --pic-runtime moves that, define PIC_RUNTIME to
; match before including this file.

        ifndef  PIC_RUNTIME
PIC_RUNTIME equ 57900
        endif

r       macro   mnemonic,first,second
        r@&mnemonic first,second
        endm

r@plain macro   entry,target
        call    PIC_RUNTIME+entry
        dw      (target)-$
        endm

; The call and the instruction have the same condition, so if it fails, both are skipped.
r@both  macro   caller,entry,mnemonic,target
        caller  PIC_RUNTIME+entry
        mnemonic (target)-$-1
        endm

r@jmp   macro   target,unused
        r@plain 0,target
        endm
r@call  macro   target,unused
        r@plain 67,target
        endm
r@jk    macro   target,unused
        r@both  call,104,jk,target
        endm
r@jnk   macro   target,unused
        r@both  call,108,jnk,target
        endm
r@lda   macro   target,unused
        r@plain 112,target
        endm
r@sta   macro   target,unused
        r@plain 126,target
        endm
r@lhld  macro   target,unused
        r@plain 140,target
        endm
r@shld  macro   target,unused
        r@plain 155,target
        endm

r@to@b  equ     173
r@to@d  equ     188
r@to@h  equ     199
r@to@sp equ     212

r@lxi   macro   pair,target
        r@plain r@to@&pair,target
        endm

        irp     test,<z,nz,c,nc,pe,po,m,p>
r@j&test macro  target,unused
        r@both  c&test,32,j&test,target
        endm
r@c&test macro  target,unused
        r@both  c&test,85,c&test,target
        endm
        endm
