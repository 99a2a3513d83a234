// HDU 4528: breadth-first search over (cell, hiders seen). A border of obstacles spares the bounds checks.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

type state struct{ cell, seen int }

func fewestSteps(park string, width, limit int) int {
	moves := []int{-width, width, -1, 1}
	walkable := func(cell int) bool { return park[cell] == '.' || park[cell] == 'S' }
	sees := make([]int, len(park))
	for bit, hider := range []string{"D", "E"} {
		for _, move := range moves {
			for cell := strings.Index(park, hider) + move; walkable(cell); cell += move {
				sees[cell] |= 1 << bit
			}
		}
	}
	start := strings.Index(park, "S")
	visited := make([][4]bool, len(park))
	visited[start][sees[start]] = true
	layer := []state{{start, sees[start]}}
	for taken := 0; taken <= limit; taken++ {
		var next []state
		for _, here := range layer {
			if here.seen == 3 {
				return taken
			}
			for _, move := range moves {
				cell := here.cell + move
				if seen := here.seen | sees[cell]; walkable(cell) && !visited[cell][seen] {
					visited[cell][seen] = true
					next = append(next, state{cell, seen})
				}
			}
		}
		layer = next
	}
	return -1
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var cases, n, m, t int
	fmt.Fscan(in, &cases)
	for k := 1; k <= cases; k++ {
		fmt.Fscan(in, &n, &m, &t)
		rows := make([]string, n+2)
		rows[0], rows[n+1] = strings.Repeat("X", m), strings.Repeat("X", m+1)
		for r := 1; r <= n; r++ {
			fmt.Fscan(in, &rows[r])
		}
		fmt.Printf("Case %d:\n%d\n", k, fewestSteps(strings.Join(rows, "X"), m+1, t))
	}
}
