package importer

import (
	"cmp"
	"slices"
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

// Headings by the letters of -o, and by the names of -O, where they differ.
var (
	squeueLetters = `i=JOBID A=JOBID P=PARTITION j=NAME u=USER t=ST T=STATE M=TIME l=TIME_LIMIT L=TIME_LEFT D=NODES C=CPUS c=MIN_CPUS m=MIN_MEMORY
		b=TRES_PER_NODE Q=PRIORITY p=PRIORITY V=SUBMIT_TIME S=START_TIME e=END_TIME E=DEPENDENCY R=NODELIST(REASON) r=REASON N=NODELIST Y=SCHEDNODES
		a=ACCOUNT q=QOS f=FEATURES v=RESERVATION W=LICENSES n=REQ_NODES x=EXC_NODES F=ARRAY_JOB_ID K=ARRAY_TASK_ID k=COMMENT Z=WORK_DIR o=COMMAND
		JOBARRAYID=JOBID USERNAME=USER STATECOMPACT=ST TIMEUSED=TIME TIMELIMIT=TIME_LIMIT TIMELEFT=TIME_LEFT NUMNODES=NODES NUMCPUS=CPUS
		MINMEMORY=MIN_MEMORY SUBMITTIME=SUBMIT_TIME STARTTIME=START_TIME ENDTIME=END_TIME REASONLIST=NODELIST(REASON) PRIORITYLONG=PRIORITY
		TRES-PER-NODE=TRES_PER_NODE TRES-ALLOC=TRES_ALLOC`
	sinfoLetters = `P=PARTITION R=PARTITION a=AVAIL l=TIMELIMIT L=DEFAULTTIME D=NODES t=STATE T=STATE N=NODELIST n=HOSTNAMES c=CPUS C=CPUS(A/I/O/T)
		z=S:C:T m=MEMORY w=WEIGHT f=AVAIL_FEATURES G=GRES E=REASON TIME=TIMELIMIT AVAILABLE=AVAIL STATECOMPACT=STATE STATELONG=STATE NODEHOST=HOSTNAMES`
	usualHeadings = map[string]string{
		"squeue":       "JOBID PARTITION NAME USER ST TIME NODES NODELIST(REASON)",
		"squeue l":     "JOBID PARTITION NAME USER STATE TIME TIME_LIMIT NODES NODELIST(REASON)",
		"squeue start": "JOBID PARTITION NAME USER ST START_TIME NODES SCHEDNODES NODELIST(REASON)",
		"sinfo":        "PARTITION AVAIL TIMELIMIT NODES STATE NODELIST",
		"sinfo N":      "NODELIST NODES PARTITION STATE",
		"sinfo N l":    "NODELIST NODES PARTITION STATE CPUS S:C:T MEMORY TMP_DISK WEIGHT AVAIL_FE REASON",
		"sinfo l":      "PARTITION AVAIL TIMELIMIT JOB_SIZE ROOT OVERSUBS GROUPS NODES STATE NODELIST",
		"sacct":        "JOBID JOBNAME PARTITION ACCOUNT ALLOCCPUS STATE EXITCODE",
		"sshare":       "ACCOUNT USER RAWSHARES NORMSHARES RAWUSAGE EFFECTVUSAGE FAIRSHARE",
	}
)

// openHeadless lays out a table by its command line, in case no headings follow.
func (p *paste) openHeadless(s *submission) {
	program, flags, format := s.args[0], "", ""
	for i := 1; i < len(s.args); i++ {
		name, given, attached := strings.Cut(s.args[i], "=")
		if letter, long := map[string]string{"--format": "o", "--Format": "O", "--noheader": "h", "--long": "l", "--Node": "N", "--start": "@", "--parsable": "p", "--parsable2": "P"}[name]; long {
			name = "-" + letter
		} else if !strings.HasPrefix(name, "-") || strings.HasPrefix(name, "--") {
			continue
		} else if end := strings.IndexAny(name, "oOuAjSEt"); end > 0 {
			name, given = s.args[i][:end+1], s.args[i][end+1:]
			attached = given != ""
		}
		if flags += name[1:]; strings.ContainsAny(name, "oO") {
			if format = given; !attached && i+1 < len(s.args) {
				format = s.args[i+1]
			}
		}
	}
	accounting := program == "sacct" || program == "sshare"
	if !strings.Contains(flags, "h") && (!accounting || !strings.Contains(flags, "n")) {
		return
	}
	t := &table{headings: headingsOf(program, flags, format)}
	if strings.Contains(format, "|") || (accounting && strings.ContainsAny(flags, "pP")) {
		t.separator = "|"
	} else if between := strings.TrimLeft(format[strings.Index(format, "%")+1:], ".0123456789"); !accounting && strings.Contains(format, "%") && len(between) > 1 && strings.ContainsAny(between[1:2], ",;") {
		t.separator = between[1:2]
	}
	if (accounting && strings.Contains(flags, "p")) || strings.HasSuffix(format, "|") {
		t.headings = append(t.headings, "")
	}
	if i := slices.IndexFunc(tableKinds(), func(kind *tableKind) bool { return kind.name == program }); len(t.headings) > 1 {
		t.kind = tableKinds()[i]
		p.openTable(t, s.at)
	}
}

func headingsOf(program, flags, format string) (headings []string) {
	if format == "" {
		for _, flag := range []string{"N", "l", "@"} {
			if strings.Contains(flags, flag) && strings.HasPrefix(program, "s") && usualHeadings[program+" "+strings.Replace(flag, "@", "start", 1)] != "" {
				program += " " + strings.Replace(flag, "@", "start", 1)
			}
		}
		return strings.Fields(usualHeadings[program])
	}
	known := map[string]string{}
	for item := range strings.FieldsSeq(map[string]string{"squeue": squeueLetters, "sinfo": sinfoLetters}[program]) {
		name, heading, _ := strings.Cut(item, "=")
		known[name] = heading
	}
	if len(known) > 0 && strings.Contains(format, "%") {
		for _, item := range strings.Split(format, "%")[1:] {
			headings = append(headings, cmp.Or(known[(strings.TrimLeft(item, ".0123456789") + " ")[:1]], "OTHER"))
		}
		return headings
	}
	for item := range strings.SplitSeq(strings.ToUpper(format), ",") {
		name := item[:strings.IndexAny(item+"%", "%:")]
		headings = append(headings, cmp.Or(known[name], name))
	}
	return headings
}

func itoa(n int) string { return strconv.Itoa(n) }
