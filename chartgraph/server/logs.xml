<?xml version="1.0" encoding="UTF-8"?>
<!-- Starting and stopping are logged in full. Any other message may quote a query or a value,
     so only its source and the class of its exception are kept. -->
<Configuration status="ERROR" packages="org.neo4j.logging.log4j">
  <Appenders>
    <Console name="Full" target="SYSTEM_OUT">
      <PatternLayout pattern="%d %-5p %m%n" charset="UTF-8"/>
    </Console>
    <Console name="Bare" target="SYSTEM_OUT">
      <PatternLayout pattern="%d %-5p %c %ex{short.className}%n" alwaysWriteExceptions="false"/>
    </Console>
  </Appenders>
  <Loggers>
    <Logger name="org.neo4j.server.CommunityBootstrapper" level="INFO" additivity="false">
      <AppenderRef ref="Full"/>
    </Logger>
    <Root level="WARN">
      <AppenderRef ref="Bare"/>
    </Root>
  </Loggers>
</Configuration>
