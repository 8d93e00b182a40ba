; Each obligation is proved by the answer unsat. To check them all: z3 FILE

; Comparison 1 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v3 Real) ; r_001
(declare-const v6 Real) ; r_010
(declare-const v9 Real) ; r_011
(declare-const v12 Real) ; r_100
(declare-const v15 Real) ; r_101
(declare-const v18 Real) ; r_110
(declare-const v21 Real) ; r_111
(declare-const v24 Real) ; r_200
(declare-const v27 Real) ; r_201
(declare-const v30 Real) ; r_210
(declare-const v33 Real) ; r_211
(define-fun t35 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (<= 0.0 v9)) (<= 0.0 v12)) (<= 0.0 v15)) (<= 0.0 v18)) (<= 0.0 v21)) (<= 0.0 v24)) (<= 0.0 v27)) (<= 0.0 v30)) (<= 0.0 v33)))
(declare-const v36 Real) ; p_000
(declare-const v39 Real) ; p_001
(declare-const v42 Real) ; p_010
(declare-const v45 Real) ; p_011
(declare-const v48 Real) ; p_100
(declare-const v51 Real) ; p_101
(declare-const v54 Real) ; p_110
(declare-const v57 Real) ; p_111
(declare-const v60 Real) ; p_200
(declare-const v63 Real) ; p_201
(declare-const v66 Real) ; p_210
(define-fun t68 () Bool (and (and (and (and (and (and (and (and (and (and (and t35 (<= 0.0 v36)) (<= 0.0 v39)) (<= 0.0 v42)) (<= 0.0 v45)) (<= 0.0 v48)) (<= 0.0 v51)) (<= 0.0 v54)) (<= 0.0 v57)) (<= 0.0 v60)) (<= 0.0 v63)) (<= 0.0 v66)))
(declare-const v69 Real) ; p_211
(define-fun t95 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= v1 1.0) (<= v3 1.0)) (<= v6 1.0)) (<= v9 1.0)) (<= v12 1.0)) (<= v15 1.0)) (<= v18 1.0)) (<= v21 1.0)) (<= v24 1.0)) (<= v27 1.0)) (<= v30 1.0)) (<= v33 1.0)))
(define-fun t117 () Bool (and (and (and (and (and (and (and (and (and (and (and t95 (<= v36 1.0)) (<= v39 1.0)) (<= v42 1.0)) (<= v45 1.0)) (<= v48 1.0)) (<= v51 1.0)) (<= v54 1.0)) (<= v57 1.0)) (<= v60 1.0)) (<= v63 1.0)) (<= v66 1.0)))
(define-fun t139 () Real (ite (<= (+ v27 (+ (* 0.0 (+ 1.0 (* (- 1.0) v63))) (* 0.0 v63))) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60))) (+ v27 (+ (* 0.0 (+ 1.0 (* (- 1.0) v63))) (* 0.0 v63)))))
(define-fun t154 () Real (ite (<= (+ v33 (+ (* 0.0 (+ 1.0 (* (- 1.0) v69))) (* 0.0 v69))) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))) (+ v33 (+ (* 0.0 (+ 1.0 (* (- 1.0) v69))) (* 0.0 v69)))))
(define-fun t165 () Real (ite (<= (+ v15 (+ (* (+ 1.0 (* (- 1.0) v51)) t139) (* v51 t154))) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) t139) (* v48 t154)))) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) t139) (* v48 t154))) (+ v15 (+ (* (+ 1.0 (* (- 1.0) v51)) t139) (* v51 t154)))))
(define-fun t180 () Real (ite (<= (+ v21 (+ (* (+ 1.0 (* (- 1.0) v57)) t139) (* v57 t154))) (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) t139) (* v54 t154)))) (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) t139) (* v54 t154))) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v57)) t139) (* v57 t154)))))
(define-fun t191 () Real (ite (<= (+ v3 (+ (* (+ 1.0 (* (- 1.0) v39)) t165) (* v39 t180))) (+ v1 (+ (* (+ 1.0 (* (- 1.0) v36)) t165) (* v36 t180)))) (+ v1 (+ (* (+ 1.0 (* (- 1.0) v36)) t165) (* v36 t180))) (+ v3 (+ (* (+ 1.0 (* (- 1.0) v39)) t165) (* v39 t180)))))
(define-fun t202 () Real (+ (* (+ 1.0 (* (- 1.0) v36)) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (* v48 (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))))))) (* v36 (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (* v54 (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))))))))
(define-fun t210 () Real (* (+ 1.0 (* (- 1.0) v36)) (+ t165 (* (- 1.0) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (* v48 (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))))))))))
(define-fun t215 () Real (+ (+ t191 (* (- 1.0) (+ v1 (+ (* (+ 1.0 (* (- 1.0) v36)) t165) (* v36 t180))))) (+ t210 (* v36 (+ t180 (* (- 1.0) (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (* v54 (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))))))))))))
(assert (and (and (and t68 (<= 0.0 v69)) (and t117 (<= v69 1.0))) (not (= (+ t191 (* (- 1.0) (+ v1 t202))) t215))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 2 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v3 Real) ; r_001
(declare-const v6 Real) ; r_010
(declare-const v9 Real) ; r_011
(declare-const v12 Real) ; r_100
(declare-const v15 Real) ; r_101
(declare-const v18 Real) ; r_110
(declare-const v21 Real) ; r_111
(declare-const v24 Real) ; r_200
(declare-const v27 Real) ; r_201
(declare-const v30 Real) ; r_210
(declare-const v33 Real) ; r_211
(define-fun t35 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (<= 0.0 v9)) (<= 0.0 v12)) (<= 0.0 v15)) (<= 0.0 v18)) (<= 0.0 v21)) (<= 0.0 v24)) (<= 0.0 v27)) (<= 0.0 v30)) (<= 0.0 v33)))
(declare-const v36 Real) ; p_000
(declare-const v39 Real) ; p_001
(declare-const v42 Real) ; p_010
(declare-const v45 Real) ; p_011
(declare-const v48 Real) ; p_100
(declare-const v51 Real) ; p_101
(declare-const v54 Real) ; p_110
(declare-const v57 Real) ; p_111
(declare-const v60 Real) ; p_200
(declare-const v63 Real) ; p_201
(declare-const v66 Real) ; p_210
(define-fun t68 () Bool (and (and (and (and (and (and (and (and (and (and (and t35 (<= 0.0 v36)) (<= 0.0 v39)) (<= 0.0 v42)) (<= 0.0 v45)) (<= 0.0 v48)) (<= 0.0 v51)) (<= 0.0 v54)) (<= 0.0 v57)) (<= 0.0 v60)) (<= 0.0 v63)) (<= 0.0 v66)))
(declare-const v69 Real) ; p_211
(define-fun t95 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= v1 1.0) (<= v3 1.0)) (<= v6 1.0)) (<= v9 1.0)) (<= v12 1.0)) (<= v15 1.0)) (<= v18 1.0)) (<= v21 1.0)) (<= v24 1.0)) (<= v27 1.0)) (<= v30 1.0)) (<= v33 1.0)))
(define-fun t117 () Bool (and (and (and (and (and (and (and (and (and (and (and t95 (<= v36 1.0)) (<= v39 1.0)) (<= v42 1.0)) (<= v45 1.0)) (<= v48 1.0)) (<= v51 1.0)) (<= v54 1.0)) (<= v57 1.0)) (<= v60 1.0)) (<= v63 1.0)) (<= v66 1.0)))
(define-fun t139 () Real (ite (<= (+ v27 (+ (* 0.0 (+ 1.0 (* (- 1.0) v63))) (* 0.0 v63))) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60))) (+ v27 (+ (* 0.0 (+ 1.0 (* (- 1.0) v63))) (* 0.0 v63)))))
(define-fun t154 () Real (ite (<= (+ v33 (+ (* 0.0 (+ 1.0 (* (- 1.0) v69))) (* 0.0 v69))) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))) (+ v33 (+ (* 0.0 (+ 1.0 (* (- 1.0) v69))) (* 0.0 v69)))))
(define-fun t165 () Real (ite (<= (+ v15 (+ (* (+ 1.0 (* (- 1.0) v51)) t139) (* v51 t154))) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) t139) (* v48 t154)))) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) t139) (* v48 t154))) (+ v15 (+ (* (+ 1.0 (* (- 1.0) v51)) t139) (* v51 t154)))))
(define-fun t180 () Real (ite (<= (+ v21 (+ (* (+ 1.0 (* (- 1.0) v57)) t139) (* v57 t154))) (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) t139) (* v54 t154)))) (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) t139) (* v54 t154))) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v57)) t139) (* v57 t154)))))
(define-fun t191 () Real (ite (<= (+ v9 (+ (* (+ 1.0 (* (- 1.0) v45)) t165) (* v45 t180))) (+ v6 (+ (* (+ 1.0 (* (- 1.0) v42)) t165) (* v42 t180)))) (+ v6 (+ (* (+ 1.0 (* (- 1.0) v42)) t165) (* v42 t180))) (+ v9 (+ (* (+ 1.0 (* (- 1.0) v45)) t165) (* v45 t180)))))
(define-fun t202 () Real (+ (* (+ 1.0 (* (- 1.0) v42)) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (* v48 (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))))))) (* v42 (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (* v54 (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))))))))
(define-fun t210 () Real (* (+ 1.0 (* (- 1.0) v42)) (+ t165 (* (- 1.0) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (* v48 (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))))))))))
(define-fun t215 () Real (+ (+ t191 (* (- 1.0) (+ v6 (+ (* (+ 1.0 (* (- 1.0) v42)) t165) (* v42 t180))))) (+ t210 (* v42 (+ t180 (* (- 1.0) (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (* v54 (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))))))))))))
(assert (and (and (and t68 (<= 0.0 v69)) (and t117 (<= v69 1.0))) (not (= (+ t191 (* (- 1.0) (+ v6 t202))) t215))))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 3 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v3 Real) ; r_001
(declare-const v6 Real) ; r_010
(declare-const v9 Real) ; r_011
(declare-const v12 Real) ; r_100
(declare-const v15 Real) ; r_101
(declare-const v18 Real) ; r_110
(declare-const v21 Real) ; r_111
(declare-const v24 Real) ; r_200
(declare-const v27 Real) ; r_201
(declare-const v30 Real) ; r_210
(declare-const v33 Real) ; r_211
(define-fun t35 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (<= 0.0 v9)) (<= 0.0 v12)) (<= 0.0 v15)) (<= 0.0 v18)) (<= 0.0 v21)) (<= 0.0 v24)) (<= 0.0 v27)) (<= 0.0 v30)) (<= 0.0 v33)))
(declare-const v36 Real) ; p_000
(declare-const v39 Real) ; p_001
(declare-const v42 Real) ; p_010
(declare-const v45 Real) ; p_011
(declare-const v48 Real) ; p_100
(declare-const v51 Real) ; p_101
(declare-const v54 Real) ; p_110
(declare-const v57 Real) ; p_111
(declare-const v60 Real) ; p_200
(declare-const v63 Real) ; p_201
(declare-const v66 Real) ; p_210
(define-fun t68 () Bool (and (and (and (and (and (and (and (and (and (and (and t35 (<= 0.0 v36)) (<= 0.0 v39)) (<= 0.0 v42)) (<= 0.0 v45)) (<= 0.0 v48)) (<= 0.0 v51)) (<= 0.0 v54)) (<= 0.0 v57)) (<= 0.0 v60)) (<= 0.0 v63)) (<= 0.0 v66)))
(declare-const v69 Real) ; p_211
(define-fun t95 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= v1 1.0) (<= v3 1.0)) (<= v6 1.0)) (<= v9 1.0)) (<= v12 1.0)) (<= v15 1.0)) (<= v18 1.0)) (<= v21 1.0)) (<= v24 1.0)) (<= v27 1.0)) (<= v30 1.0)) (<= v33 1.0)))
(define-fun t117 () Bool (and (and (and (and (and (and (and (and (and (and (and t95 (<= v36 1.0)) (<= v39 1.0)) (<= v42 1.0)) (<= v45 1.0)) (<= v48 1.0)) (<= v51 1.0)) (<= v54 1.0)) (<= v57 1.0)) (<= v60 1.0)) (<= v63 1.0)) (<= v66 1.0)))
(define-fun t137 () Real (ite (<= (+ v27 (+ (* 0.0 (+ 1.0 (* (- 1.0) v63))) (* 0.0 v63))) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60))) (+ v27 (+ (* 0.0 (+ 1.0 (* (- 1.0) v63))) (* 0.0 v63)))))
(define-fun t152 () Real (ite (<= (+ v33 (+ (* 0.0 (+ 1.0 (* (- 1.0) v69))) (* 0.0 v69))) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))) (+ v33 (+ (* 0.0 (+ 1.0 (* (- 1.0) v69))) (* 0.0 v69)))))
(define-fun t163 () Real (ite (<= (+ v15 (+ (* (+ 1.0 (* (- 1.0) v51)) t137) (* v51 t152))) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) t137) (* v48 t152)))) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) t137) (* v48 t152))) (+ v15 (+ (* (+ 1.0 (* (- 1.0) v51)) t137) (* v51 t152)))))
(define-fun t179 () Real (+ (+ t163 (* (- 1.0) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) t137) (* v48 t152))))) (+ (* (+ 1.0 (* (- 1.0) v48)) (+ t137 (* (- 1.0) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))))) (* v48 (+ t152 (* (- 1.0) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))))))))
(define-fun t182 () Bool (and (and (and t68 (<= 0.0 v69)) (and t117 (<= v69 1.0))) (not (= (+ t163 (* (- 1.0) (+ v12 (+ (* (+ 1.0 (* (- 1.0) v48)) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (* v48 (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))))))) t179))))
(assert t182)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 4 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v3 Real) ; r_001
(declare-const v6 Real) ; r_010
(declare-const v9 Real) ; r_011
(declare-const v12 Real) ; r_100
(declare-const v15 Real) ; r_101
(declare-const v18 Real) ; r_110
(declare-const v21 Real) ; r_111
(declare-const v24 Real) ; r_200
(declare-const v27 Real) ; r_201
(declare-const v30 Real) ; r_210
(declare-const v33 Real) ; r_211
(define-fun t35 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (<= 0.0 v9)) (<= 0.0 v12)) (<= 0.0 v15)) (<= 0.0 v18)) (<= 0.0 v21)) (<= 0.0 v24)) (<= 0.0 v27)) (<= 0.0 v30)) (<= 0.0 v33)))
(declare-const v36 Real) ; p_000
(declare-const v39 Real) ; p_001
(declare-const v42 Real) ; p_010
(declare-const v45 Real) ; p_011
(declare-const v48 Real) ; p_100
(declare-const v51 Real) ; p_101
(declare-const v54 Real) ; p_110
(declare-const v57 Real) ; p_111
(declare-const v60 Real) ; p_200
(declare-const v63 Real) ; p_201
(declare-const v66 Real) ; p_210
(define-fun t68 () Bool (and (and (and (and (and (and (and (and (and (and (and t35 (<= 0.0 v36)) (<= 0.0 v39)) (<= 0.0 v42)) (<= 0.0 v45)) (<= 0.0 v48)) (<= 0.0 v51)) (<= 0.0 v54)) (<= 0.0 v57)) (<= 0.0 v60)) (<= 0.0 v63)) (<= 0.0 v66)))
(declare-const v69 Real) ; p_211
(define-fun t95 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= v1 1.0) (<= v3 1.0)) (<= v6 1.0)) (<= v9 1.0)) (<= v12 1.0)) (<= v15 1.0)) (<= v18 1.0)) (<= v21 1.0)) (<= v24 1.0)) (<= v27 1.0)) (<= v30 1.0)) (<= v33 1.0)))
(define-fun t117 () Bool (and (and (and (and (and (and (and (and (and (and (and t95 (<= v36 1.0)) (<= v39 1.0)) (<= v42 1.0)) (<= v45 1.0)) (<= v48 1.0)) (<= v51 1.0)) (<= v54 1.0)) (<= v57 1.0)) (<= v60 1.0)) (<= v63 1.0)) (<= v66 1.0)))
(define-fun t137 () Real (ite (<= (+ v27 (+ (* 0.0 (+ 1.0 (* (- 1.0) v63))) (* 0.0 v63))) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60))) (+ v27 (+ (* 0.0 (+ 1.0 (* (- 1.0) v63))) (* 0.0 v63)))))
(define-fun t152 () Real (ite (<= (+ v33 (+ (* 0.0 (+ 1.0 (* (- 1.0) v69))) (* 0.0 v69))) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))) (+ v33 (+ (* 0.0 (+ 1.0 (* (- 1.0) v69))) (* 0.0 v69)))))
(define-fun t163 () Real (ite (<= (+ v21 (+ (* (+ 1.0 (* (- 1.0) v57)) t137) (* v57 t152))) (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) t137) (* v54 t152)))) (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) t137) (* v54 t152))) (+ v21 (+ (* (+ 1.0 (* (- 1.0) v57)) t137) (* v57 t152)))))
(define-fun t179 () Real (+ (+ t163 (* (- 1.0) (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) t137) (* v54 t152))))) (+ (* (+ 1.0 (* (- 1.0) v54)) (+ t137 (* (- 1.0) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))))) (* v54 (+ t152 (* (- 1.0) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))))))))
(define-fun t182 () Bool (and (and (and t68 (<= 0.0 v69)) (and t117 (<= v69 1.0))) (not (= (+ t163 (* (- 1.0) (+ v18 (+ (* (+ 1.0 (* (- 1.0) v54)) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (* v54 (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))))))) t179))))
(assert t182)
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 5 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v3 Real) ; r_001
(declare-const v6 Real) ; r_010
(declare-const v9 Real) ; r_011
(declare-const v12 Real) ; r_100
(declare-const v15 Real) ; r_101
(declare-const v18 Real) ; r_110
(declare-const v21 Real) ; r_111
(declare-const v24 Real) ; r_200
(declare-const v27 Real) ; r_201
(declare-const v30 Real) ; r_210
(declare-const v33 Real) ; r_211
(define-fun t35 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (<= 0.0 v9)) (<= 0.0 v12)) (<= 0.0 v15)) (<= 0.0 v18)) (<= 0.0 v21)) (<= 0.0 v24)) (<= 0.0 v27)) (<= 0.0 v30)) (<= 0.0 v33)))
(declare-const v36 Real) ; p_000
(declare-const v39 Real) ; p_001
(declare-const v42 Real) ; p_010
(declare-const v45 Real) ; p_011
(declare-const v48 Real) ; p_100
(declare-const v51 Real) ; p_101
(declare-const v54 Real) ; p_110
(declare-const v57 Real) ; p_111
(declare-const v60 Real) ; p_200
(declare-const v63 Real) ; p_201
(declare-const v66 Real) ; p_210
(define-fun t68 () Bool (and (and (and (and (and (and (and (and (and (and (and t35 (<= 0.0 v36)) (<= 0.0 v39)) (<= 0.0 v42)) (<= 0.0 v45)) (<= 0.0 v48)) (<= 0.0 v51)) (<= 0.0 v54)) (<= 0.0 v57)) (<= 0.0 v60)) (<= 0.0 v63)) (<= 0.0 v66)))
(declare-const v69 Real) ; p_211
(define-fun t95 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= v1 1.0) (<= v3 1.0)) (<= v6 1.0)) (<= v9 1.0)) (<= v12 1.0)) (<= v15 1.0)) (<= v18 1.0)) (<= v21 1.0)) (<= v24 1.0)) (<= v27 1.0)) (<= v30 1.0)) (<= v33 1.0)))
(define-fun t117 () Bool (and (and (and (and (and (and (and (and (and (and (and t95 (<= v36 1.0)) (<= v39 1.0)) (<= v42 1.0)) (<= v45 1.0)) (<= v48 1.0)) (<= v51 1.0)) (<= v54 1.0)) (<= v57 1.0)) (<= v60 1.0)) (<= v63 1.0)) (<= v66 1.0)))
(define-fun t135 () Real (ite (<= (+ v27 (+ (* 0.0 (+ 1.0 (* (- 1.0) v63))) (* 0.0 v63))) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60))) (+ v27 (+ (* 0.0 (+ 1.0 (* (- 1.0) v63))) (* 0.0 v63)))))
(define-fun t139 () Bool (= (+ t135 (* (- 1.0) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60))))) (+ (+ t135 (* (- 1.0) (+ v24 (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60))))) (+ (* 0.0 (+ 1.0 (* (- 1.0) v60))) (* 0.0 v60)))))
(assert (and (and (and t68 (<= 0.0 v69)) (and t117 (<= v69 1.0))) (not t139)))
(check-sat-using (using-params qfnra-nlsat))

(reset)

; Comparison 6 cannot fail.
(declare-const v1 Real) ; r_000
(declare-const v3 Real) ; r_001
(declare-const v6 Real) ; r_010
(declare-const v9 Real) ; r_011
(declare-const v12 Real) ; r_100
(declare-const v15 Real) ; r_101
(declare-const v18 Real) ; r_110
(declare-const v21 Real) ; r_111
(declare-const v24 Real) ; r_200
(declare-const v27 Real) ; r_201
(declare-const v30 Real) ; r_210
(declare-const v33 Real) ; r_211
(define-fun t35 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= 0.0 v1) (<= 0.0 v3)) (<= 0.0 v6)) (<= 0.0 v9)) (<= 0.0 v12)) (<= 0.0 v15)) (<= 0.0 v18)) (<= 0.0 v21)) (<= 0.0 v24)) (<= 0.0 v27)) (<= 0.0 v30)) (<= 0.0 v33)))
(declare-const v36 Real) ; p_000
(declare-const v39 Real) ; p_001
(declare-const v42 Real) ; p_010
(declare-const v45 Real) ; p_011
(declare-const v48 Real) ; p_100
(declare-const v51 Real) ; p_101
(declare-const v54 Real) ; p_110
(declare-const v57 Real) ; p_111
(declare-const v60 Real) ; p_200
(declare-const v63 Real) ; p_201
(declare-const v66 Real) ; p_210
(define-fun t68 () Bool (and (and (and (and (and (and (and (and (and (and (and t35 (<= 0.0 v36)) (<= 0.0 v39)) (<= 0.0 v42)) (<= 0.0 v45)) (<= 0.0 v48)) (<= 0.0 v51)) (<= 0.0 v54)) (<= 0.0 v57)) (<= 0.0 v60)) (<= 0.0 v63)) (<= 0.0 v66)))
(declare-const v69 Real) ; p_211
(define-fun t95 () Bool (and (and (and (and (and (and (and (and (and (and (and (<= v1 1.0) (<= v3 1.0)) (<= v6 1.0)) (<= v9 1.0)) (<= v12 1.0)) (<= v15 1.0)) (<= v18 1.0)) (<= v21 1.0)) (<= v24 1.0)) (<= v27 1.0)) (<= v30 1.0)) (<= v33 1.0)))
(define-fun t117 () Bool (and (and (and (and (and (and (and (and (and (and (and t95 (<= v36 1.0)) (<= v39 1.0)) (<= v42 1.0)) (<= v45 1.0)) (<= v48 1.0)) (<= v51 1.0)) (<= v54 1.0)) (<= v57 1.0)) (<= v60 1.0)) (<= v63 1.0)) (<= v66 1.0)))
(define-fun t135 () Real (ite (<= (+ v33 (+ (* 0.0 (+ 1.0 (* (- 1.0) v69))) (* 0.0 v69))) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))) (+ v33 (+ (* 0.0 (+ 1.0 (* (- 1.0) v69))) (* 0.0 v69)))))
(define-fun t139 () Bool (= (+ t135 (* (- 1.0) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))))) (+ (+ t135 (* (- 1.0) (+ v30 (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66))))) (+ (* 0.0 (+ 1.0 (* (- 1.0) v66))) (* 0.0 v66)))))
(assert (and (and (and t68 (<= 0.0 v69)) (and t117 (<= v69 1.0))) (not t139)))
(check-sat-using (using-params qfnra-nlsat))
