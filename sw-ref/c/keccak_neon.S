/* SPDX-License-Identifier: MIT */
/*
 * The functions of keccak.h for ARMv7 NEON, scheduled for the Cortex-A9.
 *
 * The state stays in 25 of the 32 D registers from the first block to the last. A round is one
 * pass of a small loop, and touches memory only for its constant. Lanes are paired, so that one Q
 * instruction does the work of two wherever both get the same treatment:
 *
 *     z<x> = (A[x,0], A[x+1,0])    for x = 1 and 3; A[0,0] is alone
 *     u<x> = (A[x,1], A[x+1,2])
 *     w<x> = (A[x,3], A[x+1,4])
 *
 * Chi is the same in each row and under any shift of x, so it works on whole pairs. The skew by
 * one column lets u1, w1 and z1 all take theta's (D[1], D[2]), and u3, w3 and z3 its (D[3], D[4]).
 *
 * The A9 issues one NEON instruction a cycle, in order. A result can be used by logic 2 cycles
 * later and by a shift 3 cycles later, which is what orders the lines within each step.
 */
#include "tuning.h"

#if SHA3SOC_SW_NEON
#include "assembly.h"

state    .req r0
data     .req r1
left     .req r2
rate     .req r3
constant .req r4
rounds   .req r5
size     .req r6

/* Lane A[x,y] is a<x><y>. */
    name_pair u0,  0, a01, a12
    name_pair u1,  1, a11, a22
    name_pair u2,  2, a21, a32
    name_pair u3,  3, a31, a42
    name_pair u4,  4, a41, a02
    name_pair w0,  5, a03, a14
    name_pair w1,  6, a13, a24
    name_pair w2,  7, a23, a34
    name_pair w3,  8, a33, a44
    name_pair w4,  9, a43, a04
    name_pair z1, 10, a10, a20
    name_pair z3, 11, a30, a40
    name_half a00, 24
    name_half spare, 25
    name_pair t0, 13, t0l, t0h
    name_pair t1, 14, t1l, t1h
    name_pair t2, 15, t2l, t2h
    name_pair t3, 10, t3l, t3h  /* z1's register, while z1 is in t2 */

/*
 * Theta. Seven free registers are too few for its sums, so each w holds u ^ w meanwhile. Adding the
 * new u then gives the new w. The new z1 is left in t2 and the new z3 in t0, for rho_pi.
 */
.macro theta
    veor     w4, w4, u4
    veor     w3, w3, u3
    veor     w1, w1, u1
    veor     w2, w2, u2
    veor     t1, w3, z3
    veor     w0, w0, u0
    veor     t0, w1, z1

    veor     spare, a43, t1h    /* C[4] */
    veor     t1h, t1l, a34
    veor     t1l, a23, t0h      /* t1 = (C[2], C[3]) */
    veor     t0h, t0l, a14
    veor     t0l, a03, a04
    vshl.u64 t2, t1, #1
    vsra.u64 t2, t1, #63
    veor     t0l, t0l, a00      /* t0 = (C[0], C[1]) */
    veor     t2, t2, t0         /* t2 = (D[1], D[2]) */

    veor     u1, u1, t2
    veor     a12, a12, t2l
    veor     a21, a21, t2h
    veor     t2, t2, z1

    vshl.u64 t3, t0, #1
    vsra.u64 t3, t0, #63
    vshl.u64 t0l, spare, #1
    veor     w1, w1, u1
    vsri.u64 t0l, spare, #63
    veor     spare, spare, t3h  /* D[0] */
    veor     t0h, t1h, t3l
    veor     t0l, t0l, t1l      /* t0 = (D[3], D[4]) */
    veor     a02, a02, spare

    veor     a01, a01, spare
    veor     u3, u3, t0
    veor     a32, a32, t0l
    veor     a41, a41, t0h
    veor     w2, w2, u2
    veor     w4, w4, u4
    veor     w3, w3, u3
    veor     t0, t0, z3
    veor     a00, a00, spare
    veor     w0, w0, u0
.endm

/*
 * Rho and pi, in place: "to, from, bits". Pi moves 24 lanes round one cycle, which meets row 0 at
 * every sixth. With that row set aside, each line here frees the registers that the next one fills.
 */
.macro rho_pi
    rotate_four "a10, a11, 44", "a20, a22, 43", "a30, a33, 21", "a40, a44, 14"
    rotate_four "a11, a41, 20", "a22, a32, 25", "a33, a23, 15", "a44, a14,  2"
    rotate_four "a14, a31, 55", "a23, a12, 10", "a41, a24, 61", "a32, a43,  8"
    rotate_four "a12, a21,  6", "a24, a42, 39", "a31, a13, 45", "a43, a34, 56"
    rotate_four "a13, a01, 36", "a21, a02,  3", "a34, a03, 41", "a42, a04, 18"
    rotate_four "a01, t0l, 28", "a02, t2l,  1", "a03, t0h, 27", "a04, t2h, 62"
.endm

/* Chi on row 0, whose pairs lie along the row, and iota. */
.macro chi_iota_row0
    vld1.64  {t2l}, [constant:64]!
    vbic     spare, a20, a10
    vbic     t0l, a30, a20
    vbic     t0h, a40, a30
    vbic     t1l, a00, a40
    vbic     t1h, a10, a00
    veor     a00, a00, spare
    veor     z1, z1, t0
    veor     z3, z3, t1
    veor     a00, a00, t2l
.endm

/* Chi on the two rows of u or w. Each pair is read for the last time before it is written. */
.macro chi_rows b
    vbic     t0, \b\()2, \b\()1
    vbic     t1, \b\()1, \b\()0
    vbic     t2, \b\()0, \b\()4
    veor     \b\()0, \b\()0, t0
    vbic     t0, \b\()4, \b\()3
    veor     \b\()4, \b\()4, t1
    vbic     t1, \b\()3, \b\()2
    veor     \b\()3, \b\()3, t2
    veor     \b\()1, \b\()1, t1
    veor     \b\()2, \b\()2, t0
.endm

/* Adds the next bytes of data to four lanes. Loads by the byte need no alignment. */
.macro add_four first, second, third, fourth
    vld1.8   {t0l, t0h, t1l, t1h}, [data]!
    veor     \first, \first, t0l
    veor     \second, \second, t0h
    veor     \third, \third, t1l
    veor     \fourth, \fourth, t1h
.endm

.macro add_one lane
    vld1.8   {spare}, [data]!
    veor     \lane, \lane, spare
.endm

.macro stop_at_rate bytes, label
    cmp      rate, #\bytes
    beq      \label
.endm

/* Applies vldr or vstr to each lane and its place in the state. */
.macro move_state instruction
    .irp x, 0, 1, 2, 3, 4
        .irp y, 0, 1, 2, 3, 4
            \instruction a\x\y, [state, #8 * (\x + 5 * \y)]
        .endr
    .endr
.endm

/* A whole function, which applies the last `count` of the 24 rounds. */
.macro absorb_with_rounds count
    push     {r4-r6, lr}
    vpush    {d8-d15}
    mov      size, left
    load_address constant, sha3soc_keccak_round_constants
    .if \count < 24
        add  constant, constant, #8 * (24 - \count)
    .endif
    move_state vldr

.Lblock\count:
    add_one  a00
    add_four a10, a20, a30, a40
    add_four a01, a11, a21, a31
    stop_at_rate 72, .Lpermute\count
    add_four a41, a02, a12, a22
    stop_at_rate 104, .Lpermute\count
    add_four a32, a42, a03, a13
    stop_at_rate 136, .Lpermute\count
    add_one  a23
    stop_at_rate 144, .Lpermute\count
    add_one  a33
    add_one  a43
    add_one  a04

.Lpermute\count:
    .irp line, 1, 2, 3, 4, 5    /* the next block arrives while this one is permuted */
        pld  [data, #32 * \line]
    .endr
    mov      rounds, #\count
.Lround\count:
    theta
    rho_pi
    chi_iota_row0
    chi_rows u
    chi_rows w
    subs     rounds, rounds, #1
    bne      .Lround\count

    sub      constant, constant, #8 * \count
    sub      left, left, rate
    cmp      left, rate
    bhs      .Lblock\count

    move_state vstr
    sub      r0, size, left
    vpop     {d8-d15}
    pop      {r4-r6, pc}
.endm

begin_function sha3soc_keccak_absorb
    absorb_with_rounds 24
end_function sha3soc_keccak_absorb

begin_function sha3soc_keccak_absorb_12
    absorb_with_rounds 12
end_function sha3soc_keccak_absorb_12

#endif

    .section .note.GNU-stack, "", %progbits
