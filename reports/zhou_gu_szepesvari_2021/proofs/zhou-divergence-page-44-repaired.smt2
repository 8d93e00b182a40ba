; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; a
(declare-const v6 Real) ; b
(declare-const v21 Real) ; (a / b)
(declare-const v31 Real) ; ((1 + (-1 * a)) / (1 + (-1 * b)))
(define-fun t40 () Bool (and (and (and (and (< 0.0 v1) (<= v1 (/ 1.0 2.0))) (< 0.0 v6)) (< v6 1.0)) (not (or (not (and (<= (+ v1 v6) 1.0) (<= v1 (* 2.0 v6)))) (and (and (and (not (= v6 0.0)) (< 0.0 v21)) (and (not (= (+ 1.0 (* (- 1.0) v6)) 0.0)) (< 0.0 v31))) (not (= v1 0.0)))))))
(assert t40)
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= v6 0.0))) (= (* v21 v6) v1)))
(assert (or (not (not (= (+ 1.0 (* (- 1.0) v6)) 0.0))) (= (* v31 (+ 1.0 (* (- 1.0) v6))) (+ 1.0 (* (- 1.0) v1)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; a
(declare-const v6 Real) ; b
(declare-const v18 Real) ; (a / b)
(declare-const v19 Real) ; log((a / b))
(declare-const v26 Real) ; ((1 + (-1 * a)) / (1 + (-1 * b)))
(declare-const v27 Real) ; log(((1 + (-1 * a)) / (1 + (-1 * b))))
(declare-const v33 Real) ; ((2 * (a + (-1 * b))^2) / a)
(define-fun t49 () Bool (and (and (and (<= (+ v1 v6) 1.0) (<= v1 (* 2.0 v6))) (not (<= (+ (* v1 v19) (* (+ 1.0 (* (- 1.0) v1)) v27)) v33))) (and (and (and (not (= v6 0.0)) (< 0.0 v18)) (and (not (= (+ 1.0 (* (- 1.0) v6)) 0.0)) (< 0.0 v26))) (not (= v1 0.0)))))
(define-fun t92 () Bool (or (not (and (< 0.0 v18) (< 0.0 v26))) (or (or (and (< 0.0 (+ v19 (* (- 1.0) v27))) (< v26 v18)) (and (< (+ v19 (* (- 1.0) v27)) 0.0) (< v18 v26))) (and (= (+ v19 (* (- 1.0) v27)) 0.0) (= v18 v26)))))
(define-fun t137 () Bool (and (and (<= (* v19 (+ 2.0 (* 4.0 v18))) (* (+ (- 1.0) v18) (+ 5.0 v18))) (<= (* (+ (- 1.0) v18) (+ 1.0 (* 5.0 v18))) (* (* v19 v18) (+ 4.0 (* 2.0 v18))))) (<= (* (* 1.0 v19 v19) v18) (* 1.0 (+ (- 1.0) v18) (+ (- 1.0) v18)))))
(define-fun t154 () Bool (and (and t137 (or (not (<= 0.0 v19)) (<= 0.0 (+ (* v19 (+ 1.0 (+ (* 1.0 v18 v18) (* 4.0 v18)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v18 v18)))))))) (or (not (<= v19 0.0)) (<= (+ (* v19 (+ 1.0 (+ (* 1.0 v18 v18) (* 4.0 v18)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v18 v18))))) 0.0))))
(define-fun t174 () Bool (and (and (<= (* v27 (+ 2.0 (* 4.0 v26))) (* (+ (- 1.0) v26) (+ 5.0 v26))) (<= (* (+ (- 1.0) v26) (+ 1.0 (* 5.0 v26))) (* (* v27 v26) (+ 4.0 (* 2.0 v26))))) (<= (* (* 1.0 v27 v27) v26) (* 1.0 (+ (- 1.0) v26) (+ (- 1.0) v26)))))
(define-fun t190 () Bool (and (and t174 (or (not (<= 0.0 v27)) (<= 0.0 (+ (* v27 (+ 1.0 (+ (* 1.0 v26 v26) (* 4.0 v26)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v26 v26)))))))) (or (not (<= v27 0.0)) (<= (+ (* v27 (+ 1.0 (+ (* 1.0 v26 v26) (* 4.0 v26)))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 v26 v26))))) 0.0))))
(assert (and (and (and (and (< 0.0 v1) (<= v1 (/ 1.0 2.0))) (< 0.0 v6)) (< v6 1.0)) t49))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 v18)) (or (or (and (< 0.0 v19) (< 1.0 v18)) (and (< v19 0.0) (< v18 1.0))) (and (= v19 0.0) (= v18 1.0)))))
(assert (or (not (< 0.0 v26)) (or (or (and (< 0.0 v27) (< 1.0 v26)) (and (< v27 0.0) (< v26 1.0))) (and (= v27 0.0) (= v26 1.0)))))
(assert t92)
(assert (or (not (< 0.0 v18)) (or (and (< v19 (+ (- 1.0) v18)) (< (+ (- 1.0) v18) (* v19 v18))) (and (and (= (+ (- 1.0) v18) 0.0) (<= 0.0 v19)) (<= v19 0.0)))))
(assert (or (not (< 0.0 v26)) (or (and (< v27 (+ (- 1.0) v26)) (< (+ (- 1.0) v26) (* v27 v26))) (and (and (= (+ (- 1.0) v26) 0.0) (<= 0.0 v27)) (<= v27 0.0)))))
(assert (or (not (< 0.0 v18)) t154))
(assert (or (not (< 0.0 v26)) t190))
(assert (or (not (not (= v6 0.0))) (= (* v18 v6) v1)))
(assert (or (not (not (= (+ 1.0 (* (- 1.0) v6)) 0.0))) (= (* v26 (+ 1.0 (* (- 1.0) v6))) (+ 1.0 (* (- 1.0) v1)))))
(assert (or (not (not (= v1 0.0))) (= (* v33 v1) (* 2.0 (* 1.0 (+ v1 (* (- 1.0) v6)) (+ v1 (* (- 1.0) v6)))))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 5b2eab0bd48a0401
