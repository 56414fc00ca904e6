package importer

import (
	"strconv"
	"strings"

	"whywait/core/internal/scenario"
)

// submission is a typed command, or a script that stands for one.
type submission struct {
	at     place
	user   string
	args   []string
	id     int
	script *script
}

func (s *submission) submits() bool { return markers[s.args[0]] != "" }

// readCommand takes a prompt's line, or a command that stands alone.
func (p *paste) readCommand(lines []line) (int, error) {
	user, command, prompted := cutPrompt(lines[0].text)
	if !prompted {
		if command = lines[0].trimmed(); !standsAlone(command, lines[1:]) {
			return 0, nil
		}
	}
	taken := 1
	for ; strings.HasSuffix(command, `\`) && taken < min(len(lines), 200); taken++ {
		command = strings.TrimSuffix(command, `\`) + " " + lines[taken].trimmed()
	}
	at := lines[0].place
	if p.table, p.foreign, p.name = nil, true, baseName(at.file); markers[firstWord(command)] != "" {
		command = p.mend(line{place: at, text: command})
	}
	words, err := scenario.Words(command)
	if err != nil && markers[firstWord(command)] != "" {
		return 0, at.errorf("%v", err)
	}
	for _, args := range simpleCommands(words) {
		taken += p.typedCommand(&submission{at: at, user: user, args: args}, lines[taken:])
	}
	return taken, nil
}

// standsAlone tells a command without a prompt from prose that begins with its name.
func standsAlone(command string, after []line) bool {
	program := firstWord(command)
	if program != "qmgr" && markers[program] == "" && !isQuery(program) {
		return false
	}
	words := strings.Fields(command)
	switch {
	case len(after) > 0 && strings.HasPrefix(after[0].trimmed(), "Submitted batch job"), strings.Contains(command, "--wrap"):
		return true
	case len(words) == 1:
		return isQuery(program)
	case program == "qmgr":
		return words[1] == "-c"
	}
	return !isProse(command) && (words[1][0] == '-' || strings.ContainsAny(strings.TrimRight(words[1], "."), "./"))
}

// simpleCommands parts a line at ; && and |, and leaves out redirections and variables.
func simpleCommands(words []string) (commands [][]string) {
	var args []string
	redirected := false
	for _, word := range append(words, ";") {
		bare, last := strings.CutSuffix(word, ";")
		switch {
		case among(word, "; && || | &"):
			last = true
		case strings.HasPrefix(strings.TrimPrefix(bare, "2"), ">"):
			redirected = true
		case len(args) == 0 && strings.Contains(bare, "=$("):
			_, program, _ := strings.Cut(bare, "=$(")
			args = append(args, program)
		case !redirected && (len(args) > 0 || (!strings.Contains(bare, "=") && bare != "sudo")):
			args = append(args, bare)
		}
		if last {
			if len(args) > 0 {
				commands = append(commands, args)
			}
			args, redirected = nil, false
		}
	}
	return commands
}

// typedCommand acts on one command, and says how many of the lines after it were its answer.
func (p *paste) typedCommand(s *submission, after []line) int {
	program := baseName(s.args[0])
	s.args[0], p.foreign = program, p.foreign && !isQuery(program) && !among(program, "scontrol cat less more")
	changes := len(s.args) > 1 && (among(program, "scancel qdel") || (program == "scontrol" && among(s.args[1], "update hold uhold release requeue")))
	switch {
	case among(program, "cat less more") && len(s.args) == 2:
		p.name = baseName(s.args[1])
	case program == "qmgr" && len(s.args) > 2 && isQmgrLine(s.args[len(s.args)-1]):
		p.saw("qmgr")
		p.maui.queues = append(p.maui.queues, line{place: s.at, text: s.args[len(s.args)-1]})
	case among(program, "squeue sinfo sacct sshare sprio"):
		p.openHeadless(s)
	case changes:
		p.typed = append(p.typed, s)
	case s.submits():
		return p.readAnswer(s, after)
	}
	return 0
}

// readAnswer takes the job's id from what sbatch or qsub printed. A refusal means that there is no job.
func (p *paste) readAnswer(s *submission, after []line) (taken int) {
	p.saw("typed commands")
	refused := false
	for ; taken < len(after) && s.id == 0; taken++ {
		answer := after[taken].trimmed()
		digits := strings.TrimPrefix(answer, "Submitted batch job ")
		rest := strings.TrimLeft(digits, "0123456789")
		if id, err := strconv.ParseUint(digits[:len(digits)-len(rest)], 10, 31); err == nil && (digits != answer || rest == "" || strings.ContainsAny(rest[:1], ";.")) {
			s.id = int(id)
		} else if strings.HasPrefix(answer, s.args[0]+":") {
			refused = refused || !strings.Contains(strings.ToLower(answer), "warning")
		} else if answer != "" {
			break
		}
	}
	if refused && s.id == 0 {
		p.note(LeftOut, "the command in %s, since %s refused it.", s.at, s.args[0])
	} else {
		p.typed = append(p.typed, s)
	}
	return taken
}

func itoa(n int) string { return strconv.Itoa(n) }
