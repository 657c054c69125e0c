# What `--redact` looks for, and what it leaves. This is not a rule file. It is loaded only for `--redact`.

# Values that are found by their form, anywhere in a text, in this order. Group 1 of `pattern` is the value.
# `as` is the type of its stand-in.
values:
- {as: TOKEN, pattern: '(?s)(-----BEGIN [A-Z ]++-----.*?(?:-----END [A-Z ]++-----|\z))'}
- {as: TOKEN, pattern: '(sha256~[\w-]++|eyJ[\w-]{8,}+(?:\.[\w-]++){0,2}+|(?:AKIA|ASIA)[A-Z0-9]{16}|(?:gh[pousr]_|github_pat_|glpat-|xox[abps]-|ya29\.)[\w-]{12,}+)'}
- {as: TOKEN, pattern: '://([^\s/:@"]++(?::[^\s/"]+)?)@(?!sha256)'}
- {as: TOKEN, pattern: '\b(?:[Bb]earer|Basic) ((?=[\w.~+/-]*[\d=]|[a-z]*+[A-Z]++[a-z]*+[A-Z]|\S{20})[\w.~+/-]{8,}+=*+)'}
# After `key=` or in quotes, any value. After `key: `, only one that is no plain word, as in "invalid token: expired".
- {as: TOKEN, pattern: '(?i)(?:token|passw(?:or)?d|(?:client|secret|access|api|private|account)[_-]?(?:key|secret)|\bauth|\bsig|signature|credential)(?: ?= ?\\?["'']?|\\?"\s?:\s?\\?"|: \\?["'']|: (?=[^\s:]*\d)(?![\d.:-]++(?:\s|$)))([^\s"''\\&,;]{4,}+)'}
- {as: TOKEN, pattern: '(?i)(?:\bsecret=|--(?:token|password) |\blogin (?:\S++ ){0,4}?-p[ =])([^\s"''\\&,;]{4,}+)'}
# The path of a webhook is its secret.
- {as: TOKEN, pattern: '(?:hooks\.[\w.]++/(?:services|workflows|triggers)|/webhook(?:s|b2)?(?=/[\w@/-]{20}))/([\w@/-]{8,}+)'}
- {as: HOST, pattern: '(?i)\b(dc=[\w-]++(?:, ?dc=[\w-]++)++)'}
- {as: EMAIL, pattern: '(?<![\w.+-]|://)([\w.+-]++(?:@|%40)(?:[A-Za-z0-9-]++\.)+(?!service|socket|mount|timer)[A-Za-z]{2,}+)'}
- {as: UUID, pattern: '(?i)(?<![0-9a-f])([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})'}
- {as: ID, pattern: '(?:arn:aws[\w-]*+:[\w-]++:[\w-]*+:|\b(?=(?:i|vol|subnet|vpc|sg|eni)-[0-9a-f]{17}\b))(\d{12}|[a-z]++-[0-9a-f]{17})'}
# IPv6, IPv4 and MAC addresses. Loopback and the unspecified address stay.
- {as: ADDRESS, pattern: '(?i)(?<!\w)(?<!(?:^|\W)[0-9a-f]{0,4}:)(?!::1?(?![\w:]))((?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}|(?=[a-f:]*\d)(?:[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){0,6})?::(?:[0-9a-f]{1,4}(?::[0-9a-f]{1,4}){0,6})?(?:\.\d++){0,3}+)(?!\w)'}
- {as: ADDRESS, pattern: '(?<![A-Za-z0-9])(?<!\d\.)(?!127\.0\.0\.1\b|0\.0\.0\.0)((?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d))(?!\d|\.\d|\.el\d)'}
- {as: ADDRESS, pattern: '(?i)(?<!\w)(?<!(?:^|\W)[0-9a-f]{1,2}[:-])((?:[0-9a-f]{2}:){5}[0-9a-f]{2}|(?=[\d-]*[a-f])(?:[0-9a-f]{2}-){5}[0-9a-f]{2}|[0-9a-f]{4}\.[0-9a-f]{4}\.[0-9a-f]{4})(?!\w|:[0-9a-f])'}
# A pod's name in the cluster's DNS begins with its address.
- {as: ADDRESS, pattern: '(?<![\w.-])(\d{1,3}(?:-\d{1,3}){3})\.[a-z]'}

# Names that a text gives away. Once found, a name is replaced wherever it stands, also inside a longer
# one such as a pod's. The names of nodes that are subjects, and of the cluster's Infrastructure, need no pattern.
names:
- {as: NODE, pattern: '(?<![a-z0-9])(ip-\d++-\d++-\d++-\d++(?:(?:\.[a-z0-9-]++)*?\.internal|[a-z0-9-]*?internal)?)'}
# `oc debug node/NAME` names its pod after the node, without the dots.
- {as: NODE, pattern: '(?<![\w.-])((?=[a-z-]*+\d)[a-z][a-z0-9-]*)-debug-[a-z0-9]{5}\b'}
- {as: NODE, pattern: '\b(?:[Nn]odes?|[Nn]ode ?[Nn]ame|[Mm]achines?|[Hh]ostname)(?:/|[ :=]++\[?)(?!rendered-|v\d)((?=[\w-]*(?:\d|\.[a-z]))[a-z][a-z0-9.-]*[a-z0-9])(?![\w/=])'}
- {as: NODE, pattern: '\b(?:[Nn]odes?|[Nn]ode[Nn]ame)[ :=]++\\*+"([a-z0-9][a-z0-9.-]*+(?:, ?[a-z0-9.-]++)*+)\\*+"'}
- {as: NODE, pattern: '\bNode ([a-z][a-z0-9.-]*+) is reporting'}
- {as: NODE, pattern: '(?:^|\s)node/([a-z0-9][a-z0-9.-]*+)(?:\s|$)'}
- {as: NODE, pattern: '\b(?:installer-\d++(?:-retry-\d++)?+|revision-pruner-\d++|(?:etcd|apiserver|manager|scheduler)-guard)-([a-z][a-z0-9.-]*[a-z0-9])'}
- {as: CLUSTER, pattern: '(?<![a-z0-9])(ci-(?:op|ln)-[a-z0-9]{6,}+)'}
- {as: CLUSTER, pattern: '(?:^|/)hostedcluster-([a-z0-9][a-z0-9-]*+)'}
- {as: HOST, pattern: '(?<!\bgs)://(?:[^\s/@]*+@)?+([A-Za-z][\w.-]*\w)'}
- {as: HOST, pattern: '\blookup ([a-z][\w.-]*\w)(?: on |:)'}
- {as: HOST, pattern: '(?<![\w./-])([a-z][\w-]*+(?:\.[\w-]++)*+):\d{4,5}/\w'}

# The labels of an alert whose value may be a node's name, with or without a port.
nodeLabels: [node, exported_node, nodename, instance]

# A whole word of this form is a node's name. Group 1, if it takes part, is the name of the cluster's infrastructure.
nodeName: '(?!rendered-|\d\d-)(?:([a-z0-9-]+-[bcdfghj-np-tv-xz24-9]{5})-(?:master|worker|infra)-[a-z0-9.-]+|(?:[a-z0-9.-]*[.-])?(?:master|worker|infra|compute|control-?plane)-?\d{1,3}(?:\.[a-z][a-z0-9.-]*)?)'

# What static pods and their secrets put before a node's name.
podPrefix: '(?:(?:etcd|kube-apiserver|kube-controller-manager|openshift-kube-scheduler)(?:-guard|-peer|-serving-metrics|-serving|-startup-monitor)?|installer-\d+(?:-retry-\d+)?|revision-pruner-\d+|kube-rbac-proxy-crio|coredns|keepalived|haproxy)-'

# What every cluster puts before its own domain. It stays, since it tells which service is meant.
servicePrefix: '(?:api|api-int|(?:(?:oauth-openshift|(?:console|downloads)-openshift-console|canary-openshift-ingress-canary|[a-z0-9-]+-openshift-monitoring)\.)?apps)\.'

# A dotted word that ends in one of these is a host's name. Endings that files have too (go, sh, py, md) are left out.
topLevelDomains: [com, net, org, io, gov, edu, mil, int, biz, cloud, dev, app, ai, co, tech, systems, bank,
  internal, intern, intra, intranet, local, localdomain, lan, corp, home, lab, labs, private, priv, loc, test, example, arpa,
  ae, ar, at, au, be, bg, br, ca, ch, cl, cn, cz, de, dk, ee, eg, es, eu, fi, fr, gr, hk, hr, hu, ie, il, in, it, jp, kr, lt, lu, lv,
  mx, my, nl, 'no', nz, pe, ph, pl, pt, qa, ro, ru, sa, se, sg, si, sk, th, tr, tw, ua, uk, us, vn, za]

# Whole names that are the same for every cluster: API groups, services inside a cluster, and public sites.
publicNames: '(.*\.)?((openshift|k8s|x-k8s|kubernetes|operatorframework|metal3|cncf|kubevirt|argoproj|cert-manager|prometheus|redhat|quay|docker|gcr|ghcr)\.io|coreos\.com|ovn\.org|svc|svc\.cluster\.local|cluster\.local)|(access|bugzilla|issues|docs|console|cloud|www|sso|registry\.access|registry\.connect)\.redhat\.com|(api|docs|mirror|infogw\.api)\.openshift\.com|(prow|steps)\.ci\.openshift\.org|redhat\.atlassian\.net|github\.com|golang\.org|storage\.googleapis\.com|(ebs|efs)\.csi\.aws\.com|(disk|file)\.csi\.azure\.com|(must-gather|inspect)\.local|localhost'

# A node or a cluster with such a name keeps it, since the word has other uses. So does one named after an operator.
commonWords: [master, worker, infra, arbiter, node, nodes, host, machine, cluster, hosted, management, default, openshift, kubernetes, kube,
  test, tests, local, version, phase, update, upgrade, monitored, health, ready, state, reason, release, platform, topology, date, pass, fail,
  warn, error, unknown, none, 'true', 'false', patch, minor, major, metal, azure, vsphere, openstack, config, operator, name, status, install]
