;;;; Saves an image that holds an engine, to be started after the library has moved.

(defvar *saved* (gomoku:make-engine 9 9))

(defun resume ()
  (sb-ext:disable-debugger)
  (gomoku:with-engine (engine 9 9 :node-limit 500)
    (assert (gomoku:engine-play-best engine))
    (assert (typep (nth-value 1 (ignore-errors (gomoku:engine-outcome *saved*)))
                   'gomoku:bad-handle))))

(sb-ext:save-lisp-and-die "image.core" :toplevel #'resume)
