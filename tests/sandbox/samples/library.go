package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	file, err := os.CreateTemp("/tmp", "sample")
	check(err)
	defer os.Remove(file.Name())
	_, err = io.Copy(file, os.Stdin)
	check(err)
	check(os.Chmod(file.Name(), 0o400))
	check(os.Chtimes(file.Name(), time.Now(), time.Now()))
	check(exec.Command("true").Run())
	sum := make(chan int)
	go func() {
		var a, b int
		again, err := os.Open(file.Name())
		check(err)
		fmt.Fscan(again, &a, &b)
		sum <- a + b
	}()
	fmt.Println(<-sum)
}
