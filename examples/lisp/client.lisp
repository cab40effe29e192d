(asdf:load-system "gomoku")

(gomoku:start 10 10 0)
(destructuring-bind (row col) (gomoku:joga 5 5)
  (format t "black answers (~d, ~d)~%" row col))
