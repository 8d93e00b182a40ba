; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; x
(declare-const v4 Real) ; gap
(declare-const v7 Real) ; power
(declare-const v14 Real) ; so_far
(declare-const v18 Real) ; log(x)
(declare-const v21 Real) ; (1 / power)
(declare-const v30 Real) ; (x / power^2)
(define-fun t40 () Bool (or (not (<= v14 (* (* (* (* 4.0 v4) v1) v18) (+ 1.0 (* (- 1.0) v21))))) (and (and (not (= (* 1.0 v7 v7) 0.0)) (and (not (= (* 1.0 v7 v7) 0.0)) (< 0.0 v30))) (and (< 0.0 v1) (not (= (* 2.0 v7) 0.0))))))
(assert (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 1.0 v7)) (not (and (and (< 0.0 v1) (not (= v7 0.0))) t40))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 v1)) (or (or (and (< 0.0 v18) (< 1.0 v1)) (and (< v18 0.0) (< v1 1.0))) (and (= v18 0.0) (= v1 1.0)))))
(assert (or (not (< 0.0 v1)) (or (and (< v18 (+ (- 1.0) v1)) (< (+ (- 1.0) v1) (* v18 v1))) (and (and (= (+ (- 1.0) v1) 0.0) (<= 0.0 v18)) (<= v18 0.0)))))
(assert (or (not (not (= v7 0.0))) (= (* v21 v7) 1.0)))
(assert (or (not (not (= (* 1.0 v7 v7) 0.0))) (= (* v30 (* 1.0 v7 v7)) v1)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; x
(declare-const v4 Real) ; gap
(declare-const v7 Real) ; power
(declare-const v10 Real) ; so_far
(declare-const v14 Real) ; log(x)
(declare-const v17 Real) ; (1 / power)
(declare-const v26 Real) ; (x / power^2)
(declare-const v28 Real) ; log((x / power^2))
(declare-const v31 Real) ; (1 / (2 * power))
(define-fun t42 () Bool (and (and (<= v10 (* (* (* (* 4.0 v4) v1) v14) (+ 1.0 (* (- 1.0) v17)))) (not (<= (+ v10 (* (* (* (* 2.0 v7) v4) v26) v28)) (* (* (* (* 4.0 v4) v1) v14) (+ 1.0 (* (- 1.0) v31)))))) (and (< 0.0 v1) (not (= v7 0.0)))))
(assert (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 1.0 v7)) (and t42 (and (and (not (= (* 1.0 v7 v7) 0.0)) (and (not (= (* 1.0 v7 v7) 0.0)) (< 0.0 v26))) (and (< 0.0 v1) (not (= (* 2.0 v7) 0.0)))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 v1)) (or (or (and (< 0.0 v14) (< 1.0 v1)) (and (< v14 0.0) (< v1 1.0))) (and (= v14 0.0) (= v1 1.0)))))
(assert (or (not (< 0.0 v26)) (or (or (and (< 0.0 v28) (< 1.0 v26)) (and (< v28 0.0) (< v26 1.0))) (and (= v28 0.0) (= v26 1.0)))))
(assert (or (not (and (< 0.0 v1) (< 0.0 v26))) (or (or (and (< 0.0 (+ v14 (* (- 1.0) v28))) (< v26 v1)) (and (< (+ v14 (* (- 1.0) v28)) 0.0) (< v1 v26))) (and (= (+ v14 (* (- 1.0) v28)) 0.0) (= v1 v26)))))
(assert (or (not (< 0.0 v1)) (or (and (< v14 (+ (- 1.0) v1)) (< (+ (- 1.0) v1) (* v14 v1))) (and (and (= (+ (- 1.0) v1) 0.0) (<= 0.0 v14)) (<= v14 0.0)))))
(assert (or (not (< 0.0 v26)) (or (and (< v28 (+ (- 1.0) v26)) (< (+ (- 1.0) v26) (* v28 v26))) (and (and (= (+ (- 1.0) v26) 0.0) (<= 0.0 v28)) (<= v28 0.0)))))
(assert (or (not (not (= v7 0.0))) (= (* v17 v7) 1.0)))
(assert (or (not (not (= (* 1.0 v7 v7) 0.0))) (= (* v26 (* 1.0 v7 v7)) v1)))
(assert (or (not (not (= (* 2.0 v7) 0.0))) (= (* v31 (* 2.0 v7)) 1.0)))
(check-sat-using (using-params qfnra-nlsat))
