<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="skink">
<testsuite name="cube" tests="2" failures="1">
<testcase classname="cube" name="the sunward side is brighter"></testcase>
<testcase classname="cube" name="frames"><failure>the golden was made with other settings: sun=1, not 0.5
main: 454 pixels changed, FLIP mean 0.09628 (at most 0.015, margin -0.081), max 0.4511 (at most 0.1, margin -0.35); see failed/cube/difference/cube_main.png
the numbers differ from golden/cube/numbers.json
</failure></testcase>
</testsuite>
</testsuites>
