spec_version: 1
name: store-manager
description: A retail simulator, with four sister environments under their own base URLs.
port: 8000
# These describe the store, which is what the root serves.
validation:
  reward:
    range: [0.0, 1.0]
    floor_margin: 0.1
  resources:
    cpu: 1
    memory_mb: 256
    disk_mb: 128
    episode_timeout_s: 60
  capabilities:
    verifier:
      kind: reward_channel
  types:
    tags: [retail, inventory, simulation]
