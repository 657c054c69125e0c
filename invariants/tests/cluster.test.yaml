# Each rule of the set `cluster` on both sides of each bound. Run with `holdfast rules test`.
version: 1
rules: [cluster]
tests:

- name: A critical alert fires, a warning does, and a critical one is only pending
  timeline: |
    0..60m upgrade
    0 alert/ns/Down labels severity=critical
    0 alert/ns/Slow labels severity=warning
    0 alert/ns/Soon labels severity=critical
    10m..11m alert/ns/Down firing=True
    10m..50m alert/ns/Slow firing=True
    0 alert/ns/Soon firing=False
    10m..50m alert/ns/Soon alerting=True
  expect:
    no-critical-alert: {Down: fail, Slow: none, Soon: pass}

- name: A node is unready in its update, and outside it
  timeline: |
    0..60m upgrade
    10m..20m node/in update=Reboot
    12m..19m node/in Ready=Unknown
    10m..20m node/after update=Reboot
    21m..21m1s node/after Ready=False
    10m..20m node/before update=Reboot
    9m59s..15m node/before Ready=Unknown
  expect:
    node-ready-unless-updating: {in: pass, after: fail, before: fail}

- name: A node stays unready for 5 minutes after its update, and for longer
  timeline: |
    0..60m upgrade
    10m..20m node/late update=Reboot
    15m..25m node/late Ready=False
    10m..20m node/later update=Reboot
    15m..25m1s node/later Ready=False
  expect:
    node-ready-unless-updating: {late: pass, later: fail}

- name: A node is unready while it joins or is deleted
  timeline: |
    0..60m upgrade
    10m node/new created
    10m..19m node/new Ready=False
    10m node/slow created
    10m..26m node/slow Ready=False
    30m.. node/old Ready=Unknown
    35m node/old deleted
    10m..20m node/other update=Reboot
  expect:
    node-ready-unless-updating: {new: pass, old: pass, slow: fail}

- name: A node goes unready once, twice, and once more after the upgrade
  timeline: |
    0..60m upgrade
    10m..12m node/once Ready=False
    10m..12m node/twice Ready=False
    20m..21m node/twice Ready=Unknown
    10m..12m node/later Ready=False
    70m..71m node/later Ready=False
    80m end
  expect:
    node-unready-once: {once: pass, twice: fail, later: pass}

- name: A node does not come back
  timeline: |
    0..60m upgrade
    40m..50m node/gone update=Reboot
    45m.. node/gone Ready=Unknown
    65m..70m node/busy update=Reboot
    75m end
    66m..69m node/busy Ready=Unknown
  expect:
    node-unready-once: {gone: fail, busy: pass}

- name: A node is unready for an hour of the upgrade, and for longer
  timeline: |
    0..90m upgrade
    10m..70m node/slow Ready=False
    10m..70m1s node/stuck Ready=False
  expect:
    node-unready-once: {slow: pass, stuck: fail}

- name: Control-plane nodes are out in turn, beside a worker
  timeline: |
    0..60m upgrade
    0 node/m0 labels node-role.kubernetes.io/master
    0 node/m1 labels node-role.kubernetes.io/master
    10m..15m node/m0 Ready=False
    15m..20m node/m1 Ready=Unknown
    10m..20m node/w0 Ready=False
  expect:
    one-master-down: pass

- name: Two control-plane nodes are out for a second
  timeline: |
    0..60m upgrade
    0 node/m0 labels node-role.kubernetes.io/master
    0 node/m1 labels node-role.kubernetes.io/master
    10m..15m node/m0 Ready=False
    14m59s..20m node/m1 Ready=Unknown
  expect:
    one-master-down: fail

- name: Outages of 60s in all, and of 61s
  facts: {topology: HighlyAvailable, platform: aws}
  timeline: |
    0..60m upgrade
    0 backend/within Available=True
    10m..10m40s backend/within Available=False
    20m..20m20s backend/within Available=False
    0 backend/over Available=True
    10m..10m40s backend/over Available=False
    20m..20m21s backend/over Available=False
    0 backend/ci-cluster-network-liveness-new-connections Available=True
    10m..10m300s backend/ci-cluster-network-liveness-new-connections Available=False
  expect:
    disruption-budget: {within: pass, over: fail, ci-cluster-network-liveness-new-connections: none}

- name: The API is down for 7s on aws
  facts: {topology: HighlyAvailable, platform: aws}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m7s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: pass}}

- name: The API is down for 8s on aws
  facts: {topology: HighlyAvailable, platform: aws}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m8s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: fail}}

- name: The API is down for 11s on azure
  facts: {topology: HighlyAvailable, platform: azure}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m11s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: pass}}

- name: The API is down for 12s on azure
  facts: {topology: HighlyAvailable, platform: azure}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m12s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: fail}}

- name: The API is down for 23s on gcp
  facts: {topology: HighlyAvailable, platform: gcp}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m23s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: pass}}

- name: The API is down for 24s on gcp
  facts: {topology: HighlyAvailable, platform: gcp}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m24s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: fail}}

- name: The API is down for 60s on metal
  facts: {topology: HighlyAvailable, platform: metal}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m60s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: pass}}

- name: The API is down for 61s on metal
  facts: {topology: HighlyAvailable, platform: metal}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m61s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: fail}}

- name: The API is down for 865s on a single node on aws
  facts: {topology: SingleReplica, platform: aws}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m865s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: pass}}

- name: The API is down for 866s on a single node on aws
  facts: {topology: SingleReplica, platform: aws}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m866s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: fail}}

- name: The API is down for 2460s on a single node on metal
  facts: {topology: SingleReplica, platform: metal}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m2460s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: pass}}

- name: The API is down for 2461s on a single node on metal
  facts: {topology: SingleReplica, platform: metal}
  timeline: [0..60m upgrade, 0 backend/kube-api-new-connections Available=True, 10m..10m2461s backend/kube-api-new-connections Available=False]
  expect: {disruption-budget: {kube-api-new-connections: fail}}

- name: Another backend of a single node is down for 41 minutes, and for longer
  facts: {topology: SingleReplica}
  timeline: |
    0..60m upgrade
    0 backend/within Available=True
    10m..10m2460s backend/within Available=False
    0 backend/over Available=True
    10m..10m2461s backend/over Available=False
  expect:
    disruption-budget: {within: pass, over: fail}

- name: An event repeats 20 times, and 21
  timeline: |
    0..60m upgrade
    0 repeatedevent/openshift-dns/twenty repeats=20 Failed 'no'
    10m..20m repeatedevent/openshift-dns/more repeats=21 Failed 'no'
    10m..20m repeatedevent/shop/theirs repeats=500 Failed 'no'
    10m..20m repeatedevent/openshift-dns/harmless repeats=500 Unhealthy 'Readiness probe failed: 503'
    10m..20m repeatedevent/openshift-dns/liveness repeats=21 Unhealthy 'Liveness probe failed: 503'
  expect:
    events-do-not-repeat: {twenty: pass, more: fail, theirs: none, harmless: excepted, liveness: fail}

- name: An event that is harmless in an upgrade
  timeline: |
    0..60m upgrade
    10m..20m repeatedevent/openshift-etcd-operator/versions repeats=30 MultipleVersions 'multiple versions found'
  expect:
    events-do-not-repeat: {versions: excepted}

- name: The same event with no upgrade
  timeline: |
    10m..20m repeatedevent/openshift-etcd-operator/versions repeats=30 MultipleVersions 'multiple versions found'
    30m end
  expect:
    events-do-not-repeat: {versions: fail}

- name: A static pod shows up late, or never
  timeline: |
    0..60m upgrade
    10m..59m staticpod/openshift-etcd/late missing=True
    10m.. staticpod/openshift-etcd/never missing=True
  expect:
    static-pods-start: {late: pass, never: fail}

- name: A container exits 4 times, and 5
  timeline: |
    0..60m upgrade
    0 container/openshift-dns/four exits=4
    0 container/openshift-dns/four terminations=4
    0 container/openshift-dns/five exits=5
    0 container/openshift-dns/five terminations=5
    0 container/shop/theirs exits=9
    0 container/shop/theirs terminations=9
    0 container/openshift-e2e-loki/tests exits=9
    0 container/openshift-e2e-loki/tests terminations=9
  expect:
    containers-do-not-crash: {four: pass, five: fail, theirs: none, tests: none}

- name: An upgrade of 130m on s390x
  facts: {platform: libvirt, architecture: s390x, topology: HighlyAvailable}
  timeline: 0..130m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 130m1s on s390x
  facts: {platform: libvirt, architecture: s390x, topology: HighlyAvailable}
  timeline: 0..130m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 80m on ppc64le
  facts: {platform: libvirt, architecture: ppc64le, topology: HighlyAvailable}
  timeline: 0..80m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 80m1s on ppc64le
  facts: {platform: libvirt, architecture: ppc64le, topology: HighlyAvailable}
  timeline: 0..80m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 65m on a single node
  facts: {platform: aws, topology: SingleReplica}
  timeline: 0..65m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 65m1s on a single node
  facts: {platform: aws, topology: SingleReplica}
  timeline: 0..65m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 100m on another platform
  facts: {platform: none, architecture: amd64, topology: HighlyAvailable}
  timeline: 0..100m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 100m1s on another platform
  facts: {platform: none, architecture: amd64, topology: HighlyAvailable}
  timeline: 0..100m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 100m on azure
  facts: {platform: azure, topology: HighlyAvailable}
  timeline: 0..100m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 100m1s on azure
  facts: {platform: azure, topology: HighlyAvailable}
  timeline: 0..100m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 85m on aws with ovn
  facts: {platform: aws, network: ovn, topology: HighlyAvailable}
  timeline: 0..85m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 85m1s on aws with ovn
  facts: {platform: aws, network: ovn, topology: HighlyAvailable}
  timeline: 0..85m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 95m on aws with sdn
  facts: {platform: aws, network: sdn, topology: HighlyAvailable}
  timeline: 0..95m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 95m1s on aws with sdn
  facts: {platform: aws, network: sdn, topology: HighlyAvailable}
  timeline: 0..95m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 90m on gcp with ovn
  facts: {platform: gcp, network: ovn, topology: HighlyAvailable}
  timeline: 0..90m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 90m1s on gcp with ovn
  facts: {platform: gcp, network: ovn, topology: HighlyAvailable}
  timeline: 0..90m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 75m on gcp with sdn
  facts: {platform: gcp, network: sdn, topology: HighlyAvailable}
  timeline: 0..75m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 75m1s on gcp with sdn
  facts: {platform: gcp, network: sdn, topology: HighlyAvailable}
  timeline: 0..75m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 80m on metal with ovn
  facts: {platform: metal, network: ovn, topology: HighlyAvailable}
  timeline: 0..80m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 80m1s on metal with ovn
  facts: {platform: metal, network: ovn, topology: HighlyAvailable}
  timeline: 0..80m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 70m on metal with sdn
  facts: {platform: metal, network: sdn, topology: HighlyAvailable}
  timeline: 0..70m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 70m1s on metal with sdn
  facts: {platform: metal, network: sdn, topology: HighlyAvailable}
  timeline: 0..70m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 95m on vsphere with ovn
  facts: {platform: vsphere, network: ovn, topology: HighlyAvailable}
  timeline: 0..95m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 95m1s on vsphere with ovn
  facts: {platform: vsphere, network: ovn, topology: HighlyAvailable}
  timeline: 0..95m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 70m on vsphere with sdn
  facts: {platform: vsphere, network: sdn, topology: HighlyAvailable}
  timeline: 0..70m upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 70m1s on vsphere with sdn
  facts: {platform: vsphere, network: sdn, topology: HighlyAvailable}
  timeline: 0..70m1s upgrade 4.15.1 to 4.16.0
  expect: {upgrade-duration: {version: fail}}

- name: An upgrade of 65m on a cluster of which nothing is known
  timeline: 0..65m upgrade
  expect: {upgrade-duration: {version: pass}}

- name: An upgrade of 65m1s on a cluster of which nothing is known
  timeline: 0..65m1s upgrade
  expect: {upgrade-duration: {version: unknown}}

- name: An upgrade of 130m1s on a cluster of which nothing is known
  timeline: 0..130m1s upgrade
  expect: {upgrade-duration: {version: fail}}

- name: Two upgrades in a row are measured apart
  facts: {platform: aws, topology: HighlyAvailable}
  timeline: |
    0..80m upgrade 4.20.1 to 4.21.0
    80m..160m upgrade 4.21.0 to 4.21.1
  expect:
    upgrade-duration: {version: pass}

- name: An operator whose run level is only assumed may be ahead of level 30
  timeline: [0..60m upgrade, 20m machine-api version=4.21.0, 10m openshift-apiserver version=4.21.0, 10m dns version=4.21.0]
  expect: {upgrade-order: {openshift-apiserver: pass, dns: fail}}

- name: Operators are ahead of an earlier run level by a minute, and by more
  timeline: |
    0..60m upgrade
    20m etcd version=4.21.0
    10m kube-apiserver version=4.21.0
    19m console version=4.21.0
    18m59s insights version=4.21.0
    50m machine-config version=4.21.0
  expect:
    upgrade-order: {etcd: pass, kube-apiserver: pass, console: pass, insights: fail, machine-config: pass}
