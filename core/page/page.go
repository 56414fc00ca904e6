// Package page is the engine's side of the web page. A Session answers the page's requests with all
// that it shows: the picture, the sentence and the queue. It serves the site of the same build, and
// is no stable API.
package page

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"whywait/core/internal/text"
)

// Session holds the runs that one page has opened, each under a name of the page's choosing. What
// is looked at is not kept here: it comes with each request. The zero value is ready for use.
type Session struct {
	runs    map[string]*run
	loading map[string]*run
	taught  parsed
}

// handlers has one entry for each value of a request's "op". design.go and generator.go add theirs.
var handlers = map[string]handler{
	"open":   handle(open),
	"extend": handle(extend),
	"look":   handle(look),
	"step":   handle(step),
	"play":   handle(play),
	"move":   handle(move),
	"point":  handle(point),
	"rows":   handle(rows),
	"seek":   handle(seek),

	"explain": handle(inquire),
	"search":  handle(search),
	"try":     handle(tryRemedy),
	"idle":    handle(idleNodes),
	"reason":  handle(findReason),

	"compare": handle(compare),
	"abreast": handle(abreast),

	"still": handle(still),

	"find":  handle(findJobs),
	"waits": handle(waits),

	"lesson": handle(lessonStep),
}

// call is one request in hand.
type call struct {
	*Session
	Op      string `json:"op"`
	Run     string `json:"run"`
	Early   bool   `json:"early"` // it is about the run that is still being opened under that name
	file    []byte // came with the request
	picture []byte // goes with the reply
}

type handler func(c *call, request []byte) (any, error)

// handle gives a function the request as its own type of arguments.
func handle[Args, Result any](f func(*call, Args) (Result, error)) handler {
	return func(c *call, request []byte) (any, error) {
		var args Args
		if err := json.Unmarshal(request, &args); err != nil {
			return nil, err
		}
		return f(c, args)
	}
}

type reply struct {
	Result any      `json:"result,omitempty"`
	Error  *failure `json:"error,omitempty"`
}

type failure struct {
	Line  int    `json:"line"` // 0 if no one line is at fault
	Cause string `json:"cause"`
	Text  string `json:"text"` // of that line
}

// Handle answers a JSON request, {"op": …, "run": …, …}, with {"result": …} or {"error": {"line": …,
// "cause": …}}. A file may come with the request, and a packed shape.Picture may go with the reply.
func (s *Session) Handle(request, file []byte) (answer, picture []byte) {
	c := &call{Session: s, file: file}
	result, err := c.dispatch(request)
	if err == nil {
		if answer, err = json.Marshal(reply{Result: result}); err == nil {
			return answer, c.picture
		}
	}
	answer, _ = json.Marshal(reply{Error: failureOf(err, file)}) // numbers and strings cannot fail
	return answer, nil
}

func failureOf(err error, file []byte) *failure {
	if bad, ok := errors.AsType[*text.Error](err); ok {
		return &failure{bad.Line, bad.Cause, lineOf(file, bad.Line)}
	}
	return &failure{Cause: err.Error()}
}

func lineOf(file []byte, number int) string {
	decoded, err := text.Decode(file)
	lines := strings.SplitN(decoded, "\n", number+1)
	if err != nil || number < 1 || number > len(lines) {
		return ""
	}
	return fmt.Sprintf("%.200s", strings.TrimSpace(lines[number-1]))
}

func (c *call) dispatch(request []byte) (result any, err error) {
	// A panic would end the worker, and with it every run on the page.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("this is a fault in whywait, not in the scenario: %v", cause)
		}
	}()
	if err := json.Unmarshal(request, c); err != nil {
		return nil, err
	}
	handler, ok := handlers[c.Op]
	if !ok {
		return nil, fmt.Errorf("unknown request %q", c.Op)
	}
	return handler(c, request)
}

// opened is the run that the request names.
func (c *call) opened() (*run, error) {
	if r, ok := c.loading[c.Run]; ok && c.Early {
		return r, nil
	}
	if r, ok := c.runs[c.Run]; ok {
		return r, nil
	}
	return nil, fmt.Errorf("no run is open as %q", c.Run)
}
