package scenario

import (
	"strings"

	"whywait/core/internal/text"
)

// Command joins words so that Words, like a shell, gives them back.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

// quote puts quotes around a word, or around the value of an option, if it needs them.
func quote(word string) string {
	isSpecial := func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && !strings.ContainsRune("-_=,.:/+%@[]", r)
	}
	if word != "" && !strings.ContainsFunc(word, isSpecial) {
		return word
	}
	key, value, isOption := strings.Cut(word, "=")
	if key += "="; !isOption || strings.ContainsFunc(key, isSpecial) {
		key, value = "", word
	}
	return key + text.ShellWord(value)
}
