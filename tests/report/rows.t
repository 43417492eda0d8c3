$ cat > k.mlir <<'END'
> func.func @f(%x: f32) -> f32 {
>   %a = math.exp %x : f32
>   return %a : f32
> }
> END
$ irdb import k.db k.mlir
$ irdb sql k.db --write "UPDATE ops SET name = 'math.sin' WHERE name = 'math.exp'"
$ irdb apply k.db --quiet -e '%sin = structured.match ops{["math.sin"]} in %root
> %result = get_result %sin[0]
> %count = num_associations %sin'
$ irdb log k.db --changed --format csv | cut -d, -f1-7,11,14-17
step,parent,command,session,kind,name,title,outcome,created,erased,modified,moved
1,,1,main,import,import,import,ok,4,0,0,0
2,1,2,main,sql,sql,sql,ok,0,0,1,0
$ irdb session k.db --format csv | cut -d, -f1-4
name,is_current,head,title
main,1,5,transform.num_associations
$ irdb show k.db 2 --format csv
piece,old_name,new_name,hunk,sign,old_line,new_line,op,text
1,k.mlir @f,k.mlir @f,"-1,4 +1,4", ,1,1,2,func.func @f(%x: f32) -> f32 {
1,k.mlir @f,k.mlir @f,"-1,4 +1,4",-,2,,3,  %a = math.exp %x : f32
1,k.mlir @f,k.mlir @f,"-1,4 +1,4",+,,2,3,  %a = math.sin %x : f32
1,k.mlir @f,k.mlir @f,"-1,4 +1,4", ,3,3,4,  return %a : f32
1,k.mlir @f,k.mlir @f,"-1,4 +1,4", ,4,4,2,}
$ irdb diff k.db 1 --stat --format json
[
  {"op": "math.sin", "created": 0, "erased": 0, "modified": 1, "moved": 0}
]
$ irdb diff k.db 2 2 --format json
[]
$ irdb blame k.db --function f --format csv
op,created,created_by,modified,text
2,1,import,,func.func @f(%arg0: f32) -> f32 {
3,1,import,2,  %0 = math.sin %arg0 : f32
4,1,import,,  return %0 : f32
,,,,}
$ irdb blame k.db --op 3 --format csv | cut -d, -f1-8
op,name,place,became,step,change,title,inferred
3,math.sin,k.mlir:2:8,,1,created,import,0
3,math.sin,k.mlir:2:8,,2,modified,sql,0
$ irdb handles k.db --format csv | cut -d, -f1,2,4-6
name,kind,size,table_name,invalidated_by
count,param,1,h_count,
result,value,1,h_result,
sin,op,1,h_sin,
$ for name in count %result sin; do irdb handles k.db $name --format csv | sed 1d; done
0,,,,,1 : i64,
0,2,result,0,3,%a = math.sin %x : f32,k.mlir:2:8
0,3,,,3,%a = math.sin %x : f32,k.mlir:2:8
$ irdb handles k.db sun --format json
irdb: error: the session has no handle %sun; did you mean %sin?
[1]
$ irdb log k.db --format yaml
irdb: error: unknown format 'yaml'; use table, csv, tsv, json, excel or dot
[2]
