// A Go solution to benches/problems/max-subarray.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
)

func main() {
	input := bufio.NewReader(os.Stdin)
	var count int
	fmt.Fscan(input, &count)
	var best, suffix, value int64 = math.MinInt64, 0, 0
	for ; count > 0; count-- {
		fmt.Fscan(input, &value)
		if suffix < 0 {
			suffix = 0
		}
		suffix += value
		if suffix > best {
			best = suffix
		}
	}
	fmt.Println(best)
}
