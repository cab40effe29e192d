;;;; Loads the system from this folder, without the compiler's chatter: (load "load.lisp").

(require :asdf)

(let ((*standard-output* (make-broadcast-stream)))
  (handler-bind (((or style-warning sb-ext:compiler-note) #'muffle-warning))
    (asdf:load-asd (merge-pathnames "gomoku.asd" *load-truename*))
    (asdf:load-system "gomoku")))
