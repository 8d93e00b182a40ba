; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; Comparison 1 cannot fail.
(declare-const v1 Real) ; horizon
(declare-const v4 Real) ; r
(declare-const v9 Real) ; p
(declare-const v14 Real) ; bonus
(declare-const v17 Real) ; optimal_0
(declare-const v20 Real) ; optimal_1
(declare-const v24 Real) ; v_1
(declare-const v27 Real) ; v_0
(declare-const v38 Real) ; error
(define-fun t43 () Bool (and (and (<= (ite (<= (+ v20 (* (- 1.0) v24)) (+ v17 (* (- 1.0) v27))) (+ v17 (* (- 1.0) v27)) (+ v20 (* (- 1.0) v24))) 0.0) (<= (ite (<= v20 v17) v17 v20) (+ (- 1.0) v1))) (<= (ite (<= 0.0 v38) v38 (* (- 1.0) v38)) v14)))
(define-fun t58 () Bool (<= (+ v4 (+ (* (+ 1.0 (* (- 1.0) v9)) v17) (* v9 v20))) (ite (<= (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v9)) v27) (* v9 v24))) v38) v14) v1) (+ (+ (+ v4 (+ (* (+ 1.0 (* (- 1.0) v9)) v27) (* v9 v24))) v38) v14) v1)))
(assert (and (and (and (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= v4 1.0)) (<= 0.0 v9)) (<= v9 1.0)) (<= 0.0 v14)) (<= 0.0 v17)) (<= 0.0 v20)) (and t43 (not t58))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: bcd7d109318ffd95
