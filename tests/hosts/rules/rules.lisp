;;;; The rules, forbidden points, fouls and Swap2.

(defpackage #:rules (:use #:common-lisp #:gomoku))
(in-package #:rules)

(defmacro refused (form)
  `(assert (typep (nth-value 1 (ignore-errors ,form)) 'bad-argument)))

(dolist (rule '(:freestyle :standard :renju :caro :caro-six))
  (with-engine (engine 9 9 :rule rule)
    (assert (eq (engine-rule engine) rule))))
(refused (make-engine 9 9 :rule :pente))

(with-engine (engine 15 15 :rule :renju)
  (engine-read-game engine "1. f8 a1 2. g8 o1 3. h6 a15 4. h7 o15")
  (assert (equal (engine-forbidden engine) '((7 7))))
  (assert (eq (engine-foul-at engine 7 7) :double-three))
  (assert (null (engine-foul engine)))
  (assert (search "O O *" (engine-diagram engine)))
  (engine-play engine 7 7)
  (assert (eq (engine-outcome engine) :black-wins))
  (assert (eq (engine-foul engine) :double-three))
  (assert (= 1 (aref (network-evaluate (list engine)) 0)))
  (assert (minusp (aref (network-evaluate (list engine) :rule :freestyle) 0)))
  (refused (network-evaluate (list engine (make-engine 15 15)))))

(with-engine (engine 15 15 :rule :standard :node-limit 300)
  (multiple-value-bind (colour moves) (engine-swap2 engine)
    (assert (and (null colour) (= 3 (length moves)) (equal moves (engine-moves engine))))))

(setf (option :node-limit) 300 (option :rule) :renju)
(assert (= (option :rule) 4))
(assert (= 3 (length (nth-value 1 (start-swap2 15 15 '())))))
(assert (and (joga -1 -1) (null (forbidden)) (null (foul))))
(multiple-value-bind (colour moves) (start-swap2 15 15 '((7 7) (7 8) (2 2) (9 9) (12 3)))
  (assert (eq colour (if moves :black :white))))
(refused (start-swap2 15 15 '((7 7))))
