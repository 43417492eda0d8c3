# A reference finds the same symbol from directly in a function as from deeper in it. An inner
# symbol hides an outer one, and no search goes past a symbol table.
$ cat > scopes.mlir <<'END'
> func.func private @a()
> func.func private @b()
> module @inner {
>   func.func private @a()
>   func.func @f() {
>     "x.near"() {hidden = @a, outside = @b, nested = @deep::@a} : () -> ()
>     scf.execute_region {
>       "x.far"() {hidden = @a, outside = @b, nested = @deep::@a} : () -> ()
>       scf.yield
>     }
>     return
>   }
>   "x.top"() {hidden = @a, outside = @b, nested = @deep::@a} : () -> ()
>   module @deep { func.func private @a() }
> }
> END
$ irdb import scopes.db scopes.mlir
$ irdb sql scopes.db --format csv "SELECT attr, s._line AS line, count(*) AS n FROM symbol_uses LEFT JOIN ops AS s ON s.id = symbol GROUP BY 1, 2"
attr,line,n
hidden,4,3
nested,14,3
outside,,3
