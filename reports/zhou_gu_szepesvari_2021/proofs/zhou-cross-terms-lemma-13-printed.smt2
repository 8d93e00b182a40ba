; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; sigma
(declare-const v3 Real) ; R
(declare-const v6 Real) ; volume
(declare-const v10 Real) ; log
(declare-const v20 Real) ; (volume * log)^(1/2)
(define-fun t33 () Bool (and (and (<= 0.0 (* v6 v10)) (<= 0.0 (* (* 2.0 (* (* (* 8.0 (* 1.0 v1 v1)) (* 1.0 (+ (* (* 8.0 v1) v20) (* (* 4.0 v3) v10)) (+ (* (* 8.0 v1) v20) (* (* 4.0 v3) v10)))) v6)) v10))) (<= 0.0 (* v6 v10))))
(assert (and (and (and (and (< 0.0 v1) (< 0.0 v3)) (< 0.0 v6)) (<= 1.0 v10)) (not (and t33 (<= 0.0 (* v6 v10))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* v6 v10))) (and (<= 0.0 v20) (= (* 1.0 v20 v20) (* v6 v10)))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; sigma
(declare-const v3 Real) ; R
(declare-const v6 Real) ; volume
(declare-const v10 Real) ; log
(declare-const v19 Real) ; (volume * log)^(1/2)
(declare-const v30 Real) ; ((2 * ((... * ...) * volume)) * log)^(1/2)
(define-fun t41 () Bool (<= (+ v30 (* (/ 1.0 3.0) (* (* 2.0 (* v3 (+ (* (* 8.0 v1) v19) (* (* 4.0 v3) v10)))) v10))) (* (/ 1.0 4.0) (* 3.0 (* 1.0 (+ (* (* 8.0 v1) v19) (* (* 4.0 v3) v10)) (+ (* (* 8.0 v1) v19) (* (* 4.0 v3) v10)))))))
(define-fun t46 () Bool (and (and (<= 0.0 (* v6 v10)) (<= 0.0 (* (* 2.0 (* (* (* 8.0 (* 1.0 v1 v1)) (* 1.0 (+ (* (* 8.0 v1) v19) (* (* 4.0 v3) v10)) (+ (* (* 8.0 v1) v19) (* (* 4.0 v3) v10)))) v6)) v10))) (<= 0.0 (* v6 v10))))
(define-fun t61 () Bool (or (not (<= 0.0 (* (* 2.0 (* (* (* 8.0 (* 1.0 v1 v1)) (* 1.0 (+ (* (* 8.0 v1) v19) (* (* 4.0 v3) v10)) (+ (* (* 8.0 v1) v19) (* (* 4.0 v3) v10)))) v6)) v10))) (and (<= 0.0 v30) (= (* 1.0 v30 v30) (* (* 2.0 (* (* (* 8.0 (* 1.0 v1 v1)) (* 1.0 (+ (* (* 8.0 v1) v19) (* (* 4.0 v3) v10)) (+ (* (* 8.0 v1) v19) (* (* 4.0 v3) v10)))) v6)) v10)))))
(assert (and (and (and (and (< 0.0 v1) (< 0.0 v3)) (< 0.0 v6)) (<= 1.0 v10)) (and (not t41) (and t46 (<= 0.0 (* v6 v10))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (<= 0.0 (* v6 v10))) (and (<= 0.0 v19) (= (* 1.0 v19 v19) (* v6 v10)))))
(assert t61)
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 373f7f15daa319c0
