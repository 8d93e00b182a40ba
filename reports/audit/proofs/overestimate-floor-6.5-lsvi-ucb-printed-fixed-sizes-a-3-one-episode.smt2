; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; Comparison 1 cannot fail.
(declare-const v1 Real) ; threshold
(declare-const v3 Real) ; q_2
(declare-const v4 Real) ; q_1
(declare-const v5 Real) ; q_0
(declare-const v11 Real) ; optimal_2
(declare-const v15 Real) ; optimal_1
(declare-const v18 Real) ; optimal_0
(define-fun t24 () Real (ite (<= (+ v11 (* (- 1.0) v3)) (ite (<= (+ v15 (* (- 1.0) v4)) (+ v18 (* (- 1.0) v5))) (+ v18 (* (- 1.0) v5)) (+ v15 (* (- 1.0) v4)))) (ite (<= (+ v15 (* (- 1.0) v4)) (+ v18 (* (- 1.0) v5))) (+ v18 (* (- 1.0) v5)) (+ v15 (* (- 1.0) v4))) (+ v11 (* (- 1.0) v3))))
(declare-const v31 Real) ; own
(define-fun t39 () Bool (and (and (and (<= (ite (<= v3 (ite (<= v4 v5) v5 v4)) (ite (<= v4 v5) v5 v4) v3) v5) (<= t24 0.0)) (<= v1 (+ (ite (<= v11 (ite (<= v15 v18) v18 v15)) (ite (<= v15 v18) v18 v15) v11) (* (- 1.0) v31)))) (not (<= v1 (+ v5 (* (- 1.0) v31))))))
(assert (and (<= 0.0 v1) t39))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 6832495559e452b9
