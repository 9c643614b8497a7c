package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for {
		var n, pile, sum int
		if _, err := fmt.Fscan(in, &n); err != nil {
			return
		}
		for ; n > 0; n-- {
			fmt.Fscan(in, &pile)
			sum ^= pile
		}
		fmt.Fprintln(out, map[bool]string{true: "Win", false: "Lost"}[sum != 0])
	}
}
