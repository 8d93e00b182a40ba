; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; H
(declare-const v9 Real) ; (-4 / (3 * H))
(assert (and (<= 3.0 v1) (not (and (not (= (* 3.0 v1) 0.0)) (< 0.0 (+ 1.0 v9))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (not (= (* 3.0 v1) 0.0))) (= (* v9 (* 3.0 v1)) (- 4.0))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; H
(declare-const v10 Real) ; (-4 / (3 * H))
(declare-const v12 Real) ; log((1 + (-4 / (3 * H))))
(declare-const v14 Real) ; log(3)
(define-fun t51 () Bool (or (not (< 0.0 (+ 1.0 v10))) (or (or (and (< 0.0 (+ v12 (* (- 1.0) v14))) (< 3.0 (+ 1.0 v10))) (and (< (+ v12 (* (- 1.0) v14)) 0.0) (< (+ 1.0 v10) 3.0))) (and (= (+ v12 (* (- 1.0) v14)) 0.0) (= (+ 1.0 v10) 3.0)))))
(define-fun t84 () Bool (and (<= (* v12 (+ 2.0 (* 4.0 (+ 1.0 v10)))) (* (+ (- 1.0) (+ 1.0 v10)) (+ 5.0 (+ 1.0 v10)))) (<= (* (+ (- 1.0) (+ 1.0 v10)) (+ 1.0 (* 5.0 (+ 1.0 v10)))) (* (* v12 (+ 1.0 v10)) (+ 4.0 (* 2.0 (+ 1.0 v10)))))))
(define-fun t101 () Bool (and (and t84 (<= (* (* 1.0 v12 v12) (+ 1.0 v10)) (* 1.0 (+ (- 1.0) (+ 1.0 v10)) (+ (- 1.0) (+ 1.0 v10))))) (or (not (<= 0.0 v12)) (<= 0.0 (+ (* v12 (+ 1.0 (+ (* 1.0 (+ 1.0 v10) (+ 1.0 v10)) (* 4.0 (+ 1.0 v10))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (+ 1.0 v10) (+ 1.0 v10))))))))))
(define-fun t106 () Bool (or (not (< 0.0 (+ 1.0 v10))) (and t101 (or (not (<= v12 0.0)) (<= (+ (* v12 (+ 1.0 (+ (* 1.0 (+ 1.0 v10) (+ 1.0 v10)) (* 4.0 (+ 1.0 v10))))) (* (- 1.0) (* 3.0 (+ (- 1.0) (* 1.0 (+ 1.0 v10) (+ 1.0 v10)))))) 0.0)))))
(define-fun t133 () Bool (and (and (and (and (<= (* 14.0 v14) 16.0) (<= 32.0 (* 10.0 (* 3.0 v14)))) (<= (* 3.0 (* 1.0 v14 v14)) 4.0)) (or (not (<= 0.0 v14)) (<= 0.0 (+ (- 24.0) (* 22.0 v14))))) (or (not (<= v14 0.0)) (<= (+ (- 24.0) (* 22.0 v14)) 0.0))))
(assert (and (<= 3.0 v1) (and (not (<= (* (* (/ 1.0 2.0) (* (- 1.0) v1)) v12) v14)) (and (not (= (* 3.0 v1) 0.0)) (< 0.0 (+ 1.0 v10))))))
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 (+ 1.0 v10))) (or (or (and (< 0.0 v12) (< 1.0 (+ 1.0 v10))) (and (< v12 0.0) (< (+ 1.0 v10) 1.0))) (and (= v12 0.0) (= (+ 1.0 v10) 1.0)))))
(assert (< 0.0 v14))
(assert t51)
(assert (or (not (< 0.0 (+ 1.0 v10))) (or (and (< v12 (+ (- 1.0) (+ 1.0 v10))) (< (+ (- 1.0) (+ 1.0 v10)) (* v12 (+ 1.0 v10)))) (and (and (= (+ (- 1.0) (+ 1.0 v10)) 0.0) (<= 0.0 v12)) (<= v12 0.0)))))
(assert (and (< v14 2.0) (< 2.0 (* 3.0 v14))))
(assert t106)
(assert t133)
(assert (or (not (not (= (* 3.0 v1) 0.0))) (= (* v10 (* 3.0 v1)) (- 4.0))))
(assert (and (<= (/ 1098612288668109691.0 1000000000000000000.0) v14) (<= v14 (/ 274653072167027423.0 250000000000000000.0))))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 16b41bbd3861b7a1
