// Deep does what makes the runtime read its table of functions: it moves a stack, collects garbage
// from deep within it, recovers from a panic, and dies of another.
package main

import "runtime"

func sum(n int, above *int) int {
	own := new(n + *above)
	if n == 0 {
		runtime.GC()
		return *own
	}
	return sum(n-1, own) + *own - *above
}

func survive(list []int) (cause any) {
	defer func() { cause = recover() }()
	return list[3]
}

//go:noinline
func die(list []int) { list[0]++ }

func main() {
	println(sum(1000, new(0)))
	println(survive(nil).(error).Error())
	die(nil)
}
