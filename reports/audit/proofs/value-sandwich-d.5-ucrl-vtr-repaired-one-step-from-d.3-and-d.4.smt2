; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; backup
(declare-const v7 Real) ; bonus
(declare-const v10 Real) ; error
(define-fun t26 () Bool (and (<= (ite (<= 0.0 v10) v10 (* (- 1.0) v10)) v7) (not (<= (ite (<= v4 v1) v4 v1) (ite (<= (ite (<= 0.0 (+ (+ v4 v7) v10)) (+ (+ v4 v7) v10) 0.0) v1) (ite (<= 0.0 (+ (+ v4 v7) v10)) (+ (+ v4 v7) v10) 0.0) v1)))))
(assert (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 0.0 v7)) t26))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; backup
(declare-const v7 Real) ; bonus
(declare-const v10 Real) ; error
(define-fun t27 () Bool (and (<= (ite (<= 0.0 v10) v10 (* (- 1.0) v10)) v7) (not (<= (ite (<= (ite (<= 0.0 (+ (+ v4 v7) v10)) (+ (+ v4 v7) v10) 0.0) v1) (ite (<= 0.0 (+ (+ v4 v7) v10)) (+ (+ v4 v7) v10) 0.0) v1) (+ v4 (* 2.0 v7))))))
(assert (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 0.0 v7)) t27))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 90d91dd2a82d97f1
