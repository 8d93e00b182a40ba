; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; r
(declare-const v9 Real) ; p
(declare-const v14 Real) ; bonus
(declare-const v17 Real) ; own_0
(declare-const v20 Real) ; own_1
(declare-const v23 Real) ; error
(declare-const v31 Real) ; v_0
(declare-const v33 Real) ; v_1
(define-fun t46 () Real (+ (ite (<= (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v9)) v31) (* v9 v33))) v23) v14) v1) (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v9)) v31) (* v9 v33))) v23) v14) v1) (* (- 1.0) (+ v4 (+ (* (+ 1.0 (* (- 1.0) v9)) v17) (* v9 v20))))))
(define-fun t62 () Bool (and (<= (ite (<= 0.0 v23) v23 (* (- 1.0) v23)) v14) (not (<= t46 (+ (+ (+ v31 (* (- 1.0) v17)) (+ (+ (* (+ 1.0 (* (- 1.0) v9)) (+ v31 (* (- 1.0) v17))) (* v9 (+ v33 (* (- 1.0) v20)))) (* (- 1.0) (+ v31 (* (- 1.0) v17))))) (* 2.0 v14))))))
(assert (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= v4 1.0)) (<= 0.0 v9)) (<= v9 1.0)) (<= 0.0 v14)) (<= 0.0 v17)) (<= 0.0 v20)) t62))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; r
(declare-const v9 Real) ; p
(declare-const v14 Real) ; bonus
(declare-const v17 Real) ; own_0
(declare-const v20 Real) ; own_1
(declare-const v23 Real) ; error
(declare-const v31 Real) ; v_0
(declare-const v33 Real) ; v_1
(define-fun t46 () Real (+ (ite (<= (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v9)) v31) (* v9 v33))) v23) v14) v1) (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v9)) v31) (* v9 v33))) v23) v14) v1) (* (- 1.0) (+ v4 (+ (* (+ 1.0 (* (- 1.0) v9)) v17) (* v9 v20))))))
(define-fun t62 () Bool (and (<= (ite (<= 0.0 v23) v23 (* (- 1.0) v23)) v14) (not (<= t46 (+ (+ (+ v33 (* (- 1.0) v20)) (+ (+ (* (+ 1.0 (* (- 1.0) v9)) (+ v31 (* (- 1.0) v17))) (* v9 (+ v33 (* (- 1.0) v20)))) (* (- 1.0) (+ v33 (* (- 1.0) v20))))) (* 2.0 v14))))))
(assert (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= v4 1.0)) (<= 0.0 v9)) (<= v9 1.0)) (<= 0.0 v14)) (<= 0.0 v17)) (<= 0.0 v20)) t62))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 0317f3906d469adb
