program Temporary;
uses SysUtils;
var f: Text; name: AnsiString; a, b: LongInt;
begin
  Randomize;
  ReadLn(a, b);
  name := GetTempFileName;
  Assign(f, name); Rewrite(f); WriteLn(f, a + b); Close(f);
  if FileSetDate(name, DateTimeToFileDate(Now)) <> 0 then Halt(1);
  Reset(f); ReadLn(f, a); Close(f); Erase(f);
  WriteLn(a);
end.
