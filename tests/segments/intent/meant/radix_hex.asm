 list p=16f84a
 radix hex
table addwf PCL,f
 dt 3F,06,5B,4F,66,6D,7D,07,7F,6F
 end
