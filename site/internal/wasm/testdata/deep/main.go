// Deep does what makes the runtime read its table of functions: it moves a stack, collects garbage
// from deep within it, calls through reflection, recovers from panics, and dies of another.
package main

import (
	"reflect"
	"runtime"
)

func sum(n int, above *int) int {
	own := new(n + *above)
	if n == 0 {
		runtime.GC()
		return *own
	}
	return sum(n-1, own) + *own - *above
}

func survive(fail func()) {
	defer func() { println(recover().(error).Error()) }()
	fail()
}

type value struct{ n int }

func (v value) get() int { return v.n }

var (
	none    []int
	nowhere interface{ get() int } = (*value)(nil)
)

//go:noinline
func die(list []int) { list[0]++ }

func main() {
	reflect.MakeFunc(reflect.TypeFor[func(*int)](), func(args []reflect.Value) []reflect.Value {
		println(sum(1000, args[0].Interface().(*int)))
		return nil
	}).Interface().(func(*int))(new(0))
	survive(func() { none[3]++ })
	survive(func() { nowhere.get() })
	die(nil)
}
