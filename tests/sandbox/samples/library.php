<?php
$kept = tmpfile();
fwrite($kept, fgets(STDIN));
$name = tempnam("/tmp", "sample");
(copy(stream_get_meta_data($kept)["uri"], $name) && touch($name) && chmod($name, 0400)) or exit(1);
random_int(0, 9);
echo array_sum(explode(" ", trim(file_get_contents($name)))), "\n";
unlink($name);
