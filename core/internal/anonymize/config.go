package anonymize

import (
	"slices"
	"strings"

	"whywait/core/internal/slurm/conf"
)

func (m *masks) config(text string) string {
	if m.maui {
		return eachLine(strings.ReplaceAll(text, "\\\n", " "), m.mauiLine)
	}
	return eachLine(text, func(line string) string {
		pairs, _ := conf.Pairs(line) // Slurm would not start, and the line goes
		var words []string
		for _, pair := range pairs {
			value := m.of(sortOfKey(pair.Key), pair.Value)
			if !among(pair.Key, "partitionname nodename nodeset nodes downnodes feature features gres grestypes licenses qos allowqos denyqos") {
				value = pathless(value) // commands refer to those others, so they stay whatever they look like
			}
			if value == "" || strings.ContainsAny(value, " \t") {
				value = `"` + value + `"`
			}
			if conf.BearingOf(pair.Key) != conf.Quiet && !among(pair.Key, "nodeaddr nodehostname bcastaddr allocnodes") {
				words = append(words, pair.Key+"="+value)
			}
		}
		return strings.Join(words, " ")
	})
}

func pathless(value string) string {
	if strings.HasPrefix(strings.TrimPrefix(value, `"`), "/") {
		return removed
	}
	return value
}

func (m *masks) mauiLine(line string) string {
	words := strings.Fields(line)
	key, index, indexed := strings.Cut(strings.TrimSuffix(words[0], "]"), "[")
	key = strings.ToUpper(key)
	if sort := map[string]string{"USERCFG": user, "GROUPCFG": user, "ACCOUNTCFG": account}[key]; indexed && sort != "" {
		words[0] = key + "[" + m.name(sort, index) + "]"
	}
	if among(key, "serverhost servername adminhost rmcfg amcfg rmhost rmserver") {
		return ""
	}
	for i, word := range words[1:] {
		switch {
		case strings.Contains(word, "="):
			word = m.pair(word, "")
		case strings.HasPrefix(key, "ADMIN") || among(key, "sruserlist srgrouplist"):
			word = m.list(user, word)
		case key == "SRACCOUNTLIST":
			word = m.list(account, word)
		}
		words[i+1] = pathless(word)
	}
	return strings.Join(words, " ")
}

// queues leaves out what qmgr says of people and hosts, none of which is modelled.
func (m *masks) queues(text string) string {
	return eachLine(text, func(line string) string {
		personal := strings.Fields("@ acl_ managers operators mail_ submit_hosts authorized_users server_name")
		if !strings.HasPrefix(line, "c") && slices.ContainsFunc(personal, func(sign string) bool { return strings.Contains(line, sign) }) {
			return ""
		}
		return line
	})
}
