; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; x
(declare-const v4 Real) ; gap
(declare-const v7 Real) ; levels
(assert (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 1.0 v7)) (not (< (* (- 1.0) v1) 0.0))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; No root, log, quotient or power leaves its domain.
(declare-const v1 Real) ; x
(declare-const v4 Real) ; gap
(declare-const v7 Real) ; levels
(declare-const v10 Real) ; #k0
(assert (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 1.0 v7)) (and (<= 1.0 v10) (<= v10 v7))) (not (< (* (- 1.0) v1) 0.0))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Each operation has a value.
(declare-const v1 Real) ; x
(declare-const v4 Real) ; gap
(declare-const v7 Real) ; levels
(declare-const v18 Real) ; log(4)
(declare-const v20 Real) ; exp((0 * log(4)))
(declare-const v23 Real) ; (x / exp((0 * log(4))))
(declare-const v28 Real) ; log(2)
(declare-const v29 Real) ; exp(log(2))
(assert (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 1.0 v7)) (< 0.0 v1)) (<= 1.0 (+ 1.0 (+ (- 1.0) v7)))) (not (and (and (and (not (= v20 0.0)) (< 0.0 v23)) (< 0.0 v1)) (not (= v29 0.0))))))
; True facts about the terms that the other variables stand for:
(assert (< 0.0 v18))
(assert (< 0.0 v28))
(assert (or (or (and (< 0.0 (* 0.0 v18)) (< 1.0 v20)) (and (< (* 0.0 v18) 0.0) (< v20 1.0))) (and (= (* 0.0 v18) 0.0) (= v20 1.0))))
(assert (or (or (and (< 0.0 v28) (< 1.0 v29)) (and (< v28 0.0) (< v29 1.0))) (and (= v28 0.0) (= v29 1.0))))
(assert (< 0.0 (+ v18 (* (- 1.0) v28))))
(assert (or (or (and (< 0.0 (+ v18 (* (- 1.0) (* 0.0 v18)))) (< v20 4.0)) (and (< (+ v18 (* (- 1.0) (* 0.0 v18))) 0.0) (< 4.0 v20))) (and (= (+ v18 (* (- 1.0) (* 0.0 v18))) 0.0) (= 4.0 v20))))
(assert (or (or (and (< 0.0 (+ v18 (* (- 1.0) v28))) (< v29 4.0)) (and (< (+ v18 (* (- 1.0) v28)) 0.0) (< 4.0 v29))) (and (= (+ v18 (* (- 1.0) v28)) 0.0) (= 4.0 v29))))
(assert (or (or (and (< 0.0 (+ v28 (* (- 1.0) (* 0.0 v18)))) (< v20 2.0)) (and (< (+ v28 (* (- 1.0) (* 0.0 v18))) 0.0) (< 2.0 v20))) (and (= (+ v28 (* (- 1.0) (* 0.0 v18))) 0.0) (= 2.0 v20))))
(assert (or (or (and (< 0.0 (+ v28 (* (- 1.0) v28))) (< v29 2.0)) (and (< (+ v28 (* (- 1.0) v28)) 0.0) (< 2.0 v29))) (and (= (+ v28 (* (- 1.0) v28)) 0.0) (= 2.0 v29))))
(assert (or (or (and (< 0.0 (+ (* 0.0 v18) (* (- 1.0) v28))) (< v29 v20)) (and (< (+ (* 0.0 v18) (* (- 1.0) v28)) 0.0) (< v20 v29))) (and (= (+ (* 0.0 v18) (* (- 1.0) v28)) 0.0) (= v20 v29))))
(assert (and (< v18 3.0) (< 3.0 (* 4.0 v18))))
(assert (and (< v28 1.0) (< 1.0 (* 2.0 v28))))
(assert (or (and (< (* 0.0 v18) (+ (- 1.0) v20)) (< (+ (- 1.0) v20) (* (* 0.0 v18) v20))) (and (and (= (+ (- 1.0) v20) 0.0) (<= 0.0 (* 0.0 v18))) (<= (* 0.0 v18) 0.0))))
(assert (or (and (< v28 (+ (- 1.0) v29)) (< (+ (- 1.0) v29) (* v28 v29))) (and (and (= (+ (- 1.0) v29) 0.0) (<= 0.0 v28)) (<= v28 0.0))))
(assert (and (<= (/ 693147180559945309.0 500000000000000000.0) v18) (<= v18 (/ 1386294361119890619.0 1000000000000000000.0))))
(assert (< 0.0 v20))
(assert (and (<= 1.0 v20) (<= v20 1.0)))
(assert (or (not (not (= v20 0.0))) (= (* v23 v20) v1)))
(assert (and (<= (/ 693147180559945309.0 1000000000000000000.0) v28) (<= v28 (/ 69314718055994531.0 100000000000000000.0))))
(assert (< 0.0 v29))
(assert (and (<= (/ 1999999999999999999.0 1000000000000000000.0) v29) (<= v29 (/ 2000000000000000001.0 1000000000000000000.0))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Each operation has a value.
(declare-const v1 Real) ; x
(declare-const v4 Real) ; gap
(declare-const v7 Real) ; levels
(declare-const v18 Real) ; #k2
(declare-const v24 Real) ; log(2)
(declare-const v26 Real) ; exp(((-1 + #k2) * log(2)))
(declare-const v31 Real) ; log(4)
(declare-const v33 Real) ; exp(((-1 + #k2) * log(4)))
(declare-const v36 Real) ; (x / exp(((-1 + #k2) * log(4))))
(declare-const v41 Real) ; exp((#k2 * log(2)))
(declare-const v47 Real) ; #0 (sum from 1 to (-1 + #k2))
(declare-const v50 Real) ; log(x)
(declare-const v52 Real) ; (1 / exp(((-1 + #k2) * log(2))))
(declare-const v61 Real) ; log((x / exp(((-1 + #k2) * log(4)))))
(declare-const v64 Real) ; (1 / exp((#k2 * log(2))))
(define-fun t69 () Bool (and (and (and (not (= v33 0.0)) (and (not (= v33 0.0)) (< 0.0 v36))) (and (< 0.0 v1) (not (= v41 0.0)))) (<= (+ v47 (* (* (* v41 v4) v36) v61)) (* (* (* (* 4.0 v4) v1) v50) (+ 1.0 (* (- 1.0) v64))))))
(define-fun t71 () Bool (or (and (and (< 0.0 v1) (not (= v26 0.0))) (and (and (not (= v33 0.0)) (and (not (= v33 0.0)) (< 0.0 v36))) (and (< 0.0 v1) (not (= v41 0.0))))) (or (and (and (< 0.0 v1) (not (= v26 0.0))) (not (<= v47 (* (* (* (* 4.0 v4) v1) v50) (+ 1.0 (* (- 1.0) v52)))))) t69)))
(define-fun t178 () Bool (or (or (and (< 0.0 (+ v24 (* (- 1.0) (* (+ (- 1.0) v18) v24)))) (< v26 2.0)) (and (< (+ v24 (* (- 1.0) (* (+ (- 1.0) v18) v24))) 0.0) (< 2.0 v26))) (and (= (+ v24 (* (- 1.0) (* (+ (- 1.0) v18) v24))) 0.0) (= 2.0 v26))))
(define-fun t191 () Bool (or (or (and (< 0.0 (+ v24 (* (- 1.0) (* (+ (- 1.0) v18) v31)))) (< v33 2.0)) (and (< (+ v24 (* (- 1.0) (* (+ (- 1.0) v18) v31))) 0.0) (< 2.0 v33))) (and (= (+ v24 (* (- 1.0) (* (+ (- 1.0) v18) v31))) 0.0) (= 2.0 v33))))
(define-fun t229 () Bool (or (or (and (< 0.0 (+ v31 (* (- 1.0) (* (+ (- 1.0) v18) v24)))) (< v26 4.0)) (and (< (+ v31 (* (- 1.0) (* (+ (- 1.0) v18) v24))) 0.0) (< 4.0 v26))) (and (= (+ v31 (* (- 1.0) (* (+ (- 1.0) v18) v24))) 0.0) (= 4.0 v26))))
(define-fun t241 () Bool (or (or (and (< 0.0 (+ v31 (* (- 1.0) (* (+ (- 1.0) v18) v31)))) (< v33 4.0)) (and (< (+ v31 (* (- 1.0) (* (+ (- 1.0) v18) v31))) 0.0) (< 4.0 v33))) (and (= (+ v31 (* (- 1.0) (* (+ (- 1.0) v18) v31))) 0.0) (= 4.0 v33))))
(define-fun t268 () Bool (or (or (and (< 0.0 (+ v50 (* (- 1.0) (* (+ (- 1.0) v18) v24)))) (< v26 v1)) (and (< (+ v50 (* (- 1.0) (* (+ (- 1.0) v18) v24))) 0.0) (< v1 v26))) (and (= (+ v50 (* (- 1.0) (* (+ (- 1.0) v18) v24))) 0.0) (= v1 v26))))
(define-fun t281 () Bool (or (or (and (< 0.0 (+ v50 (* (- 1.0) (* (+ (- 1.0) v18) v31)))) (< v33 v1)) (and (< (+ v50 (* (- 1.0) (* (+ (- 1.0) v18) v31))) 0.0) (< v1 v33))) (and (= (+ v50 (* (- 1.0) (* (+ (- 1.0) v18) v31))) 0.0) (= v1 v33))))
(define-fun t294 () Bool (or (or (and (< 0.0 (+ v61 (* (- 1.0) (* (+ (- 1.0) v18) v24)))) (< v26 v36)) (and (< (+ v61 (* (- 1.0) (* (+ (- 1.0) v18) v24))) 0.0) (< v36 v26))) (and (= (+ v61 (* (- 1.0) (* (+ (- 1.0) v18) v24))) 0.0) (= v36 v26))))
(define-fun t307 () Bool (or (or (and (< 0.0 (+ v61 (* (- 1.0) (* (+ (- 1.0) v18) v31)))) (< v33 v36)) (and (< (+ v61 (* (- 1.0) (* (+ (- 1.0) v18) v31))) 0.0) (< v36 v33))) (and (= (+ v61 (* (- 1.0) (* (+ (- 1.0) v18) v31))) 0.0) (= v36 v33))))
(define-fun t320 () Bool (or (or (and (< 0.0 (+ (* (+ (- 1.0) v18) v24) (* (- 1.0) (* (+ (- 1.0) v18) v31)))) (< v33 v26)) (and (< (+ (* (+ (- 1.0) v18) v24) (* (- 1.0) (* (+ (- 1.0) v18) v31))) 0.0) (< v26 v33))) (and (= (+ (* (+ (- 1.0) v18) v24) (* (- 1.0) (* (+ (- 1.0) v18) v31))) 0.0) (= v26 v33))))
(define-fun t364 () Bool (or (and (< (* (+ (- 1.0) v18) v24) (+ (- 1.0) v26)) (< (+ (- 1.0) v26) (* (* (+ (- 1.0) v18) v24) v26))) (and (and (= (+ (- 1.0) v26) 0.0) (<= 0.0 (* (+ (- 1.0) v18) v24))) (<= (* (+ (- 1.0) v18) v24) 0.0))))
(define-fun t375 () Bool (or (and (< (* (+ (- 1.0) v18) v31) (+ (- 1.0) v33)) (< (+ (- 1.0) v33) (* (* (+ (- 1.0) v18) v31) v33))) (and (and (= (+ (- 1.0) v33) 0.0) (<= 0.0 (* (+ (- 1.0) v18) v31))) (<= (* (+ (- 1.0) v18) v31) 0.0))))
(assert (and (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 1.0 v7)) (< 0.0 v1)) (<= 1.0 (+ 1.0 (+ (- 1.0) v7)))) (and (<= 2.0 v18) (<= v18 v7))) (not t71)))
; True facts about the terms that the other variables stand for:
(assert (< 0.0 v24))
(assert (< 0.0 v31))
(assert (or (not (< 0.0 v1)) (or (or (and (< 0.0 v50) (< 1.0 v1)) (and (< v50 0.0) (< v1 1.0))) (and (= v50 0.0) (= v1 1.0)))))
(assert (or (not (< 0.0 v36)) (or (or (and (< 0.0 v61) (< 1.0 v36)) (and (< v61 0.0) (< v36 1.0))) (and (= v61 0.0) (= v36 1.0)))))
(assert (or (or (and (< 0.0 (* (+ (- 1.0) v18) v24)) (< 1.0 v26)) (and (< (* (+ (- 1.0) v18) v24) 0.0) (< v26 1.0))) (and (= (* (+ (- 1.0) v18) v24) 0.0) (= v26 1.0))))
(assert (or (or (and (< 0.0 (* (+ (- 1.0) v18) v31)) (< 1.0 v33)) (and (< (* (+ (- 1.0) v18) v31) 0.0) (< v33 1.0))) (and (= (* (+ (- 1.0) v18) v31) 0.0) (= v33 1.0))))
(assert (or (or (and (< 0.0 (* v18 v24)) (< 1.0 v41)) (and (< (* v18 v24) 0.0) (< v41 1.0))) (and (= (* v18 v24) 0.0) (= v41 1.0))))
(assert (< (+ v24 (* (- 1.0) v31)) 0.0))
(assert (or (not (< 0.0 v1)) (or (or (and (< 0.0 (+ v24 (* (- 1.0) v50))) (< v1 2.0)) (and (< (+ v24 (* (- 1.0) v50)) 0.0) (< 2.0 v1))) (and (= (+ v24 (* (- 1.0) v50)) 0.0) (= 2.0 v1)))))
(assert (or (not (< 0.0 v36)) (or (or (and (< 0.0 (+ v24 (* (- 1.0) v61))) (< v36 2.0)) (and (< (+ v24 (* (- 1.0) v61)) 0.0) (< 2.0 v36))) (and (= (+ v24 (* (- 1.0) v61)) 0.0) (= 2.0 v36)))))
(assert t178)
(assert t191)
(assert (or (not (< 0.0 v1)) (or (or (and (< 0.0 (+ v31 (* (- 1.0) v50))) (< v1 4.0)) (and (< (+ v31 (* (- 1.0) v50)) 0.0) (< 4.0 v1))) (and (= (+ v31 (* (- 1.0) v50)) 0.0) (= 4.0 v1)))))
(assert (or (not (< 0.0 v36)) (or (or (and (< 0.0 (+ v31 (* (- 1.0) v61))) (< v36 4.0)) (and (< (+ v31 (* (- 1.0) v61)) 0.0) (< 4.0 v36))) (and (= (+ v31 (* (- 1.0) v61)) 0.0) (= 4.0 v36)))))
(assert t229)
(assert t241)
(assert (or (not (and (< 0.0 v1) (< 0.0 v36))) (or (or (and (< 0.0 (+ v50 (* (- 1.0) v61))) (< v36 v1)) (and (< (+ v50 (* (- 1.0) v61)) 0.0) (< v1 v36))) (and (= (+ v50 (* (- 1.0) v61)) 0.0) (= v1 v36)))))
(assert (or (not (< 0.0 v1)) t268))
(assert (or (not (< 0.0 v1)) t281))
(assert (or (not (< 0.0 v36)) t294))
(assert (or (not (< 0.0 v36)) t307))
(assert t320)
(assert (and (< v24 1.0) (< 1.0 (* 2.0 v24))))
(assert (and (< v31 3.0) (< 3.0 (* 4.0 v31))))
(assert (or (not (< 0.0 v1)) (or (and (< v50 (+ (- 1.0) v1)) (< (+ (- 1.0) v1) (* v50 v1))) (and (and (= (+ (- 1.0) v1) 0.0) (<= 0.0 v50)) (<= v50 0.0)))))
(assert (or (not (< 0.0 v36)) (or (and (< v61 (+ (- 1.0) v36)) (< (+ (- 1.0) v36) (* v61 v36))) (and (and (= (+ (- 1.0) v36) 0.0) (<= 0.0 v61)) (<= v61 0.0)))))
(assert t364)
(assert t375)
(assert (or (and (< (* v18 v24) (+ (- 1.0) v41)) (< (+ (- 1.0) v41) (* (* v18 v24) v41))) (and (and (= (+ (- 1.0) v41) 0.0) (<= 0.0 (* v18 v24))) (<= (* v18 v24) 0.0))))
(assert (and (<= (/ 693147180559945309.0 1000000000000000000.0) v24) (<= v24 (/ 69314718055994531.0 100000000000000000.0))))
(assert (< 0.0 v26))
(assert (and (<= (/ 693147180559945309.0 500000000000000000.0) v31) (<= v31 (/ 1386294361119890619.0 1000000000000000000.0))))
(assert (< 0.0 v33))
(assert (or (not (not (= v33 0.0))) (= (* v36 v33) v1)))
(assert (< 0.0 v41))
(assert (or (not (not (= v26 0.0))) (= (* v52 v26) 1.0)))
(assert (or (not (not (= v41 0.0))) (= (* v64 v41) 1.0)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; A step in bounding a sum.
(declare-const v1 Real) ; x
(declare-const v4 Real) ; gap
(declare-const v7 Real) ; levels
(declare-const v18 Real) ; #k2
(assert (and (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 1.0 v7)) (< 0.0 v1)) (<= 1.0 (+ 1.0 (+ (- 1.0) v7)))) (and (<= 2.0 v18) (<= v18 v7))) (not (< (* (- 1.0) v1) 0.0))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; The invariant is kept by one more term.
(declare-const v1 Real) ; x
(declare-const v4 Real) ; gap
(declare-const v7 Real) ; levels
(declare-const v18 Real) ; #k2
(declare-const v23 Real) ; log(2)
(declare-const v25 Real) ; exp((log(2) * #k2))
(declare-const v26 Real) ; #0 (sum from 1 to (-1 + #k2))
(declare-const v29 Real) ; log(x)
(define-fun t53 () Bool (or (not (<= (+ (+ (* v25 v26) (* (- 4.0) (* (* (* v25 v29) v1) v4))) (* 8.0 (* (* v29 v1) v4))) 0.0)) (<= (+ (+ (+ (+ (* v25 v26) (* (- 4.0) (* (* (* v25 v29) v1) v4))) (* (- 8.0) (* (* (* v23 v18) v1) v4))) (* 8.0 (* (* v23 v1) v4))) (* 8.0 (* (* v29 v1) v4))) 0.0)))
(declare-const v57 Real) ; exp(((-1 + #k2) * log(2)))
(declare-const v62 Real) ; log(4)
(declare-const v64 Real) ; exp(((-1 + #k2) * log(4)))
(declare-const v67 Real) ; (x / exp(((-1 + #k2) * log(4))))
(declare-const v72 Real) ; exp((#k2 * log(2)))
(declare-const v78 Real) ; #1 (sum from 1 to (-1 + #k2))
(declare-const v82 Real) ; (1 / exp(((-1 + #k2) * log(2))))
(declare-const v91 Real) ; log((x / exp(((-1 + #k2) * log(4)))))
(declare-const v94 Real) ; (1 / exp((#k2 * log(2))))
(define-fun t99 () Bool (and (and (and (not (= v64 0.0)) (and (not (= v64 0.0)) (< 0.0 v67))) (and (< 0.0 v1) (not (= v72 0.0)))) (<= (+ v78 (* (* (* v72 v4) v67) v91)) (* (* (* (* 4.0 v4) v1) v29) (+ 1.0 (* (- 1.0) v94))))))
(define-fun t101 () Bool (or (and (and (< 0.0 v1) (not (= v57 0.0))) (and (and (not (= v64 0.0)) (and (not (= v64 0.0)) (< 0.0 v67))) (and (< 0.0 v1) (not (= v72 0.0))))) (or (and (and (< 0.0 v1) (not (= v57 0.0))) (not (<= v78 (* (* (* (* 4.0 v4) v1) v29) (+ 1.0 (* (- 1.0) v82)))))) t99)))
(define-fun t232 () Bool (or (or (and (< 0.0 (+ v23 (* (- 1.0) (* (+ (- 1.0) v18) v23)))) (< v57 2.0)) (and (< (+ v23 (* (- 1.0) (* (+ (- 1.0) v18) v23))) 0.0) (< 2.0 v57))) (and (= (+ v23 (* (- 1.0) (* (+ (- 1.0) v18) v23))) 0.0) (= 2.0 v57))))
(define-fun t273 () Bool (or (not (< 0.0 v1)) (or (or (and (< 0.0 (+ v29 (* (- 1.0) (* v23 v18)))) (< v25 v1)) (and (< (+ v29 (* (- 1.0) (* v23 v18))) 0.0) (< v1 v25))) (and (= (+ v29 (* (- 1.0) (* v23 v18))) 0.0) (= v1 v25)))))
(define-fun t285 () Bool (or (or (and (< 0.0 (+ v29 (* (- 1.0) (* (+ (- 1.0) v18) v23)))) (< v57 v1)) (and (< (+ v29 (* (- 1.0) (* (+ (- 1.0) v18) v23))) 0.0) (< v1 v57))) (and (= (+ v29 (* (- 1.0) (* (+ (- 1.0) v18) v23))) 0.0) (= v1 v57))))
(define-fun t323 () Bool (or (or (and (< 0.0 (+ v62 (* (- 1.0) (* (+ (- 1.0) v18) v23)))) (< v57 4.0)) (and (< (+ v62 (* (- 1.0) (* (+ (- 1.0) v18) v23))) 0.0) (< 4.0 v57))) (and (= (+ v62 (* (- 1.0) (* (+ (- 1.0) v18) v23))) 0.0) (= 4.0 v57))))
(define-fun t336 () Bool (or (not (< 0.0 v67)) (or (or (and (< 0.0 (+ v91 (* (- 1.0) (* v23 v18)))) (< v25 v67)) (and (< (+ v91 (* (- 1.0) (* v23 v18))) 0.0) (< v67 v25))) (and (= (+ v91 (* (- 1.0) (* v23 v18))) 0.0) (= v67 v25)))))
(define-fun t348 () Bool (or (or (and (< 0.0 (+ v91 (* (- 1.0) (* (+ (- 1.0) v18) v23)))) (< v57 v67)) (and (< (+ v91 (* (- 1.0) (* (+ (- 1.0) v18) v23))) 0.0) (< v67 v57))) (and (= (+ v91 (* (- 1.0) (* (+ (- 1.0) v18) v23))) 0.0) (= v67 v57))))
(define-fun t361 () Bool (or (or (and (< 0.0 (+ (* v23 v18) (* (- 1.0) (* (+ (- 1.0) v18) v23)))) (< v57 v25)) (and (< (+ (* v23 v18) (* (- 1.0) (* (+ (- 1.0) v18) v23))) 0.0) (< v25 v57))) (and (= (+ (* v23 v18) (* (- 1.0) (* (+ (- 1.0) v18) v23))) 0.0) (= v25 v57))))
(define-fun t415 () Bool (or (and (< (* (+ (- 1.0) v18) v23) (+ (- 1.0) v57)) (< (+ (- 1.0) v57) (* (* (+ (- 1.0) v18) v23) v57))) (and (and (= (+ (- 1.0) v57) 0.0) (<= 0.0 (* (+ (- 1.0) v18) v23))) (<= (* (+ (- 1.0) v18) v23) 0.0))))
(define-fun t426 () Bool (or (and (< (* (+ (- 1.0) v18) v62) (+ (- 1.0) v64)) (< (+ (- 1.0) v64) (* (* (+ (- 1.0) v18) v62) v64))) (and (and (= (+ (- 1.0) v64) 0.0) (<= 0.0 (* (+ (- 1.0) v18) v62))) (<= (* (+ (- 1.0) v18) v62) 0.0))))
(assert (and (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 1.0 v7)) (< 0.0 v1)) (<= 1.0 (+ 1.0 (+ (- 1.0) v7)))) (and (<= 2.0 v18) (<= v18 v7))) (and (not t53) t101)))
; True facts about the terms that the other variables stand for:
(assert (< 0.0 v23))
(assert (or (not (< 0.0 v1)) (or (or (and (< 0.0 v29) (< 1.0 v1)) (and (< v29 0.0) (< v1 1.0))) (and (= v29 0.0) (= v1 1.0)))))
(assert (< 0.0 v62))
(assert (or (not (< 0.0 v67)) (or (or (and (< 0.0 v91) (< 1.0 v67)) (and (< v91 0.0) (< v67 1.0))) (and (= v91 0.0) (= v67 1.0)))))
(assert (or (or (and (< 0.0 (* v23 v18)) (< 1.0 v25)) (and (< (* v23 v18) 0.0) (< v25 1.0))) (and (= (* v23 v18) 0.0) (= v25 1.0))))
(assert (or (or (and (< 0.0 (* (+ (- 1.0) v18) v23)) (< 1.0 v57)) (and (< (* (+ (- 1.0) v18) v23) 0.0) (< v57 1.0))) (and (= (* (+ (- 1.0) v18) v23) 0.0) (= v57 1.0))))
(assert (or (or (and (< 0.0 (* (+ (- 1.0) v18) v62)) (< 1.0 v64)) (and (< (* (+ (- 1.0) v18) v62) 0.0) (< v64 1.0))) (and (= (* (+ (- 1.0) v18) v62) 0.0) (= v64 1.0))))
(assert (or (or (and (< 0.0 (* v18 v23)) (< 1.0 v72)) (and (< (* v18 v23) 0.0) (< v72 1.0))) (and (= (* v18 v23) 0.0) (= v72 1.0))))
(assert (or (not (< 0.0 v1)) (or (or (and (< 0.0 (+ v23 (* (- 1.0) v29))) (< v1 2.0)) (and (< (+ v23 (* (- 1.0) v29)) 0.0) (< 2.0 v1))) (and (= (+ v23 (* (- 1.0) v29)) 0.0) (= 2.0 v1)))))
(assert (< (+ v23 (* (- 1.0) v62)) 0.0))
(assert (or (not (< 0.0 v67)) (or (or (and (< 0.0 (+ v23 (* (- 1.0) v91))) (< v67 2.0)) (and (< (+ v23 (* (- 1.0) v91)) 0.0) (< 2.0 v67))) (and (= (+ v23 (* (- 1.0) v91)) 0.0) (= 2.0 v67)))))
(assert (or (or (and (< 0.0 (+ v23 (* (- 1.0) (* v23 v18)))) (< v25 2.0)) (and (< (+ v23 (* (- 1.0) (* v23 v18))) 0.0) (< 2.0 v25))) (and (= (+ v23 (* (- 1.0) (* v23 v18))) 0.0) (= 2.0 v25))))
(assert t232)
(assert (or (not (< 0.0 v1)) (or (or (and (< 0.0 (+ v29 (* (- 1.0) v62))) (< 4.0 v1)) (and (< (+ v29 (* (- 1.0) v62)) 0.0) (< v1 4.0))) (and (= (+ v29 (* (- 1.0) v62)) 0.0) (= v1 4.0)))))
(assert (or (not (and (< 0.0 v1) (< 0.0 v67))) (or (or (and (< 0.0 (+ v29 (* (- 1.0) v91))) (< v67 v1)) (and (< (+ v29 (* (- 1.0) v91)) 0.0) (< v1 v67))) (and (= (+ v29 (* (- 1.0) v91)) 0.0) (= v1 v67)))))
(assert t273)
(assert (or (not (< 0.0 v1)) t285))
(assert (or (not (< 0.0 v67)) (or (or (and (< 0.0 (+ v62 (* (- 1.0) v91))) (< v67 4.0)) (and (< (+ v62 (* (- 1.0) v91)) 0.0) (< 4.0 v67))) (and (= (+ v62 (* (- 1.0) v91)) 0.0) (= 4.0 v67)))))
(assert (or (or (and (< 0.0 (+ v62 (* (- 1.0) (* v23 v18)))) (< v25 4.0)) (and (< (+ v62 (* (- 1.0) (* v23 v18))) 0.0) (< 4.0 v25))) (and (= (+ v62 (* (- 1.0) (* v23 v18))) 0.0) (= 4.0 v25))))
(assert t323)
(assert t336)
(assert (or (not (< 0.0 v67)) t348))
(assert t361)
(assert (and (< v23 1.0) (< 1.0 (* 2.0 v23))))
(assert (or (not (< 0.0 v1)) (or (and (< v29 (+ (- 1.0) v1)) (< (+ (- 1.0) v1) (* v29 v1))) (and (and (= (+ (- 1.0) v1) 0.0) (<= 0.0 v29)) (<= v29 0.0)))))
(assert (and (< v62 3.0) (< 3.0 (* 4.0 v62))))
(assert (or (not (< 0.0 v67)) (or (and (< v91 (+ (- 1.0) v67)) (< (+ (- 1.0) v67) (* v91 v67))) (and (and (= (+ (- 1.0) v67) 0.0) (<= 0.0 v91)) (<= v91 0.0)))))
(assert (or (and (< (* v23 v18) (+ (- 1.0) v25)) (< (+ (- 1.0) v25) (* (* v23 v18) v25))) (and (and (= (+ (- 1.0) v25) 0.0) (<= 0.0 (* v23 v18))) (<= (* v23 v18) 0.0))))
(assert t415)
(assert t426)
(assert (or (and (< (* v18 v23) (+ (- 1.0) v72)) (< (+ (- 1.0) v72) (* (* v18 v23) v72))) (and (and (= (+ (- 1.0) v72) 0.0) (<= 0.0 (* v18 v23))) (<= (* v18 v23) 0.0))))
(assert (and (<= (/ 693147180559945309.0 1000000000000000000.0) v23) (<= v23 (/ 69314718055994531.0 100000000000000000.0))))
(assert (< 0.0 v25))
(assert (< 0.0 v57))
(assert (and (<= (/ 693147180559945309.0 500000000000000000.0) v62) (<= v62 (/ 1386294361119890619.0 1000000000000000000.0))))
(assert (< 0.0 v64))
(assert (or (not (not (= v64 0.0))) (= (* v67 v64) v1)))
(assert (< 0.0 v72))
(assert (or (not (not (= v57 0.0))) (= (* v82 v57) 1.0)))
(assert (or (not (not (= v72 0.0))) (= (* v94 v72) 1.0)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 1 cannot fail.
(declare-const v1 Real) ; x
(declare-const v4 Real) ; gap
(declare-const v7 Real) ; levels
(declare-const v17 Real) ; #0 (sum from 1 to levels)
(declare-const v21 Real) ; log(x)
(declare-const v24 Real) ; log(2)
(declare-const v26 Real) ; exp((levels * log(2)))
(declare-const v27 Real) ; (1 / exp((levels * log(2))))
(define-fun t43 () Bool (or (and (and (< 0.0 v1) (not (= v26 0.0))) (< 0.0 v1)) (or (and (and (< 0.0 v1) (not (= v26 0.0))) (not (<= v17 (* (* (* (* 4.0 v4) v1) v21) (+ 1.0 (* (- 1.0) v27)))))) (and (< 0.0 v1) (<= v17 (* (* (* 4.0 v4) v1) v21))))))
(define-fun t45 () Bool (and (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 1.0 v7)) (< 0.0 v1)) (<= 1.0 (+ 1.0 (+ (- 1.0) v7)))) (and (not (or (not (<= v17 (* (* (* (* 4.0 v4) v1) v21) (+ 1.0 (* (- 1.0) v27))))) (<= v17 (* (* (* 4.0 v4) v1) v21)))) t43)))
(assert t45)
; True facts about the terms that the other variables stand for:
(assert (or (not (< 0.0 v1)) (or (or (and (< 0.0 v21) (< 1.0 v1)) (and (< v21 0.0) (< v1 1.0))) (and (= v21 0.0) (= v1 1.0)))))
(assert (< 0.0 v24))
(assert (or (or (and (< 0.0 (* v7 v24)) (< 1.0 v26)) (and (< (* v7 v24) 0.0) (< v26 1.0))) (and (= (* v7 v24) 0.0) (= v26 1.0))))
(assert (or (not (< 0.0 v1)) (or (or (and (< 0.0 (+ v21 (* (- 1.0) v24))) (< 2.0 v1)) (and (< (+ v21 (* (- 1.0) v24)) 0.0) (< v1 2.0))) (and (= (+ v21 (* (- 1.0) v24)) 0.0) (= v1 2.0)))))
(assert (or (not (< 0.0 v1)) (or (or (and (< 0.0 (+ v21 (* (- 1.0) (* v7 v24)))) (< v26 v1)) (and (< (+ v21 (* (- 1.0) (* v7 v24))) 0.0) (< v1 v26))) (and (= (+ v21 (* (- 1.0) (* v7 v24))) 0.0) (= v1 v26)))))
(assert (or (or (and (< 0.0 (+ v24 (* (- 1.0) (* v7 v24)))) (< v26 2.0)) (and (< (+ v24 (* (- 1.0) (* v7 v24))) 0.0) (< 2.0 v26))) (and (= (+ v24 (* (- 1.0) (* v7 v24))) 0.0) (= 2.0 v26))))
(assert (or (not (< 0.0 v1)) (or (and (< v21 (+ (- 1.0) v1)) (< (+ (- 1.0) v1) (* v21 v1))) (and (and (= (+ (- 1.0) v1) 0.0) (<= 0.0 v21)) (<= v21 0.0)))))
(assert (and (< v24 1.0) (< 1.0 (* 2.0 v24))))
(assert (or (and (< (* v7 v24) (+ (- 1.0) v26)) (< (+ (- 1.0) v26) (* (* v7 v24) v26))) (and (and (= (+ (- 1.0) v26) 0.0) (<= 0.0 (* v7 v24))) (<= (* v7 v24) 0.0))))
(assert (and (<= (/ 693147180559945309.0 1000000000000000000.0) v24) (<= v24 (/ 69314718055994531.0 100000000000000000.0))))
(assert (< 0.0 v26))
(assert (or (not (not (= v26 0.0))) (= (* v27 v26) 1.0)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; This case cannot arise.
(declare-const v1 Real) ; x
(declare-const v4 Real) ; gap
(declare-const v7 Real) ; levels
(assert (and (and (and (and (<= 1.0 v1) (<= 0.0 v4)) (<= 1.0 v7)) (< 0.0 v1)) (<= (+ 1.0 (+ (- 1.0) v7)) 0.0)))
(check-sat-using (using-params qfnra-nlsat))

; Written by linrl: 07bbc71bb03ffae3
