# Synthetic.
apiVersion: v1
items:
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-03-01T10:35:00Z'
  involvedObject:
    kind: Node
    name: master-0
  kind: Event
  lastTimestamp: '2026-03-01T10:35:00Z'
  message: Cordoned node to apply update
  metadata:
    name: master-0.1898b13644264800
    namespace: default
  reason: Cordon
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-03-01T10:40:00Z'
  involvedObject:
    kind: Node
    name: master-0
  kind: Event
  lastTimestamp: '2026-03-01T10:40:00Z'
  message: Node will reboot into config rendered-master-b2
  metadata:
    name: master-0.1898b17c1d8b0000
    namespace: default
  reason: Reboot
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-03-01T10:44:00Z'
  involvedObject:
    kind: Node
    name: master-0
  kind: Event
  lastTimestamp: '2026-03-01T10:44:00Z'
  message: Update completed and node has been uncordoned
  metadata:
    name: master-0.1898b1b3fea86000
    namespace: default
  reason: Uncordon
- apiVersion: v1
  count: 1
  firstTimestamp: '2026-03-01T10:45:00Z'
  involvedObject:
    kind: Node
    name: master-1
  kind: Event
  lastTimestamp: '2026-03-01T10:45:00Z'
  message: Cordoned node to apply update
  metadata:
    name: master-1.1898b1c1f6efb800
    namespace: default
  reason: Cordon
kind: EventList
