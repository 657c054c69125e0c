# Judges what an earlier job left in artifacts/.
# HOLDFAST_IMAGE is a CI variable: the image that you built from the Containerfile.
holdfast:
  stage: test
  image:
    name: $HOLDFAST_IMAGE
    entrypoint: [""]
  script:
    - holdfast check artifacts/ --report holdfast.xml --report holdfast.html
  artifacts:
    when: always
    paths: [holdfast.html]
    reports:
      junit: holdfast.xml
