# Each rule of the set `kubernetes` on both sides of each bound. Run with `holdfast rules test`.
version: 1
rules: [kubernetes]
tests:

- name: Only Unhealthy fails, and an object that does not say is unknown
  evidence: snapshot
  timeline: |
    0 widget/app/ready Ready=True
    0 widget/app/broken Ready=False BadConfig
    0 widget/app/degraded Ready=True
    0 widget/app/degraded Degraded=True
    0 widget/app/rolling Ready=True
    0 widget/app/rolling Progressing=True
    0 widget/app/paused Ready=True
    0 widget/app/paused paused=True
    0 widget/app/failed phase=Failed
    0 widget/app/silent Coloured=True
    5m end
  expect:
    k8s-healthy-at-capture: {ready: pass, broken: fail, degraded: fail, rolling: pass, paused: pass, failed: fail, silent: unknown}

- name: An object may be unready for 10 minutes while it is stale or at work
  evidence: snapshot
  timeline: |
    0 widget/app/stale-too-long stale=True
    1m widget/app/stale-too-long Ready=False TimeoutException
    0 widget/app/stale stale=True
    1m1s widget/app/stale Ready=False TimeoutException
    1m widget/app/slow Ready=False Creating
    1m1s widget/app/creating Ready=False Creating
    11m1s end
  expect:
    k8s-healthy-at-capture: {stale-too-long: fail, stale: pass, slow: fail, creating: pass}

- name: An outage is the loss of readiness, and not the wait for it
  timeline: |
    0 widget/app/steady Ready=True
    0..1m widget/app/new Ready=False Creating
    0 widget/app/restarted Ready=True
    5m..5m1s widget/app/restarted Ready=False Updating
    0 widget/app/broken Ready=True
    5m..6m widget/app/broken Ready=False BadConfig
    20m end
  expect:
    k8s-no-outage: {steady: pass, new: pass, restarted: warn, broken: warn}
    k8s-healthy-at-capture: {steady: pass, new: pass, restarted: pass, broken: pass}

- name: Three outages in 10 minutes, and in a second more
  timeline: |
    0 widget/app/fast Ready=True
    1m..2m widget/app/fast Ready=False
    5m..6m widget/app/fast Ready=False
    11m..12m widget/app/fast Ready=False
    0 widget/app/slow Ready=True
    1m..2m widget/app/slow Ready=False
    5m..6m widget/app/slow Ready=False
    11m1s..12m widget/app/slow Ready=False
    20m end
  expect:
    k8s-no-flap: {fast: warn, slow: pass}

- name: A rollout of 30 minutes, and one of a second more
  timeline: |
    0 widget/app/timely Ready=True
    1m..31m widget/app/timely Progressing=True
    0 widget/app/late Ready=True
    1m..31m1s widget/app/late Progressing=True
    40m end
  expect:
    k8s-rollout-ends: {timely: pass, late: warn}

- name: Stale for 10 minutes, and for a second more
  timeline: |
    1m..11m widget/app/timely stale=True
    1m..11m1s widget/app/late stale=True
    0 widget/app/no-generation Ready=True
    20m end
  expect:
    k8s-status-current: {timely: pass, late: warn, no-generation: none}
