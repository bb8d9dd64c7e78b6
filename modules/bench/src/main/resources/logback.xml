<!-- Standard output is for the report, and the drivers have nothing to add to it. -->
<configuration>
  <root level="OFF"/>
</configuration>
