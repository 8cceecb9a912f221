* A count for each of the 256 characters. The counts are in a partition: they
* take none of the CPU's 64 KiB, and a stray index is a trap, not a corruption.

        include "sim-6809.inc"
        global  tally,get_count

        partition counts,512,2  ; 256 elements of two bytes

        .text
* Adds one to the count of the character in A. Changes X.
tally   bsr     get_count
        leax    1,x
        stx     ELEMENT
        rts

* Gives the count of the character in A in X, and leaves its element selected.
get_count
        pshs    b
        ldb     #counts         ; the linker fills in the partition's number
        stb     PARTNO
        ldb     #0
        stb     INDEX
        sta     INDEXLO
        ldx     ELEMENT
        puls    b,pc

* Each test runs on a fresh machine, and normal builds leave them out. Run them
* from the list of tests, or with "psect test".

        .test   "counts start at zero"
        lda     #'A'
        jsr     get_count
        .expect x == 0
        .endtest

        .test   "each character has its own count"
        lda     #'A'
        jsr     tally
        jsr     tally
        lda     #'B'
        jsr     tally
        .expect x == 1
        lda     #'A'
        jsr     get_count
        .expect x == 2
        .endtest

        .test   "the last character fits, and looking it up is quick"
        lda     #255
        jsr     get_count
        .expect cycles < 60
        .endtest

        end
